// Sounds are synthesised, so there is nothing to download.
let audio;

// A browser lets sound start only from a touch or a key.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => setTimeout(() => (audio ??= new AudioContext()).resume().catch(() => {})), true);
}

export function tone(hertz, endHertz, delay, seconds, volume) {
  if (audio?.state !== "running") return;
  const start = audio.currentTime + delay;
  const oscillator = new OscillatorNode(audio, { type: "triangle" });
  const gain = new GainNode(audio, { gain: 0 });
  oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(endHertz, start + seconds);
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  oscillator.connect(gain).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}
