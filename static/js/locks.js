// What only one of a player's tabs may do at a time.
import { storageName } from "./profile.js";

export const supported = () => Boolean(crypto.subtle && navigator.locks);

// Resolves to `{ release, stolen }`, the second a promise. With `steal` it takes the lock from any
// other tab; without, it resolves to nothing where another tab has it.
export function holdLock(name, steal) {
  return new Promise((resolve, reject) => {
    const held = navigator.locks.request(`${storageName}-${name}`, steal ? { steal } : { ifAvailable: true }, (lock) =>
      lock ? new Promise((release) => resolve({ release, stolen })) : resolve());
    const stolen = held.then(() => false, () => true);
    // A browser with site data blocked grants no lock.
    held.catch(reject);
  });
}
