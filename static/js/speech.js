// Speaks with the device's own voices. A voice that would send the text to a server is never used.
// A "speech" event on the window says "speaking", "quiet", "no-voice" or "failed".
const synthesis = globalThis.speechSynthesis;

// Voices are listed some seconds after they are first asked for, and an empty list is never confirmed.
const MILLISECONDS_FOR_VOICES = 5000;
let deadline, timer;

// The texts that wait for a voice. They are still said if one comes after the deadline.
let waiting = [];
// What has not been said to its end. A browser drops the events of an utterance that nothing holds.
let unfinished = [];

const report = (state) => dispatchEvent(new CustomEvent("speech", { detail: state }));
// Android writes ru_RU.
const tagOf = (voice) => voice.lang.replaceAll("_", "-");
// Firefox marks the voices of Linux's own speech service as remote; Chromium lists them as local.
const isLocal = (voice) => voice.localService || voice.voiceURI.startsWith("urn:moz-tts:speechd:");

function localVoice(language) {
  const local = synthesis?.getVoices().filter((voice) => isLocal(voice) && tagOf(voice).split("-")[0] === language) ?? [];
  // eSpeak has a hundred variants of each voice, such as "Russian+whisper".
  const plain = local.filter((voice) => !voice.name.includes("+"));
  const fitting = [...navigator.languages, language].flatMap((tag) => plain.filter((voice) => tagOf(voice) === tag));
  return plain.find((voice) => voice.default) ?? fitting[0] ?? plain[0] ?? local[0];
}

function utter(text, voice) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: tagOf(voice) });
  utterance.onstart = () => unfinished.includes(utterance) && report("speaking");
  utterance.onend = utterance.onerror = ({ error }) => {
    if (!unfinished.includes(utterance) || error === "not-allowed") return;
    unfinished = unfinished.filter((each) => each !== utterance);
    if (error && !["canceled", "interrupted"].includes(error)) report("failed");
    else if (!unfinished.length) report("quiet");
  };
  unfinished.push(utterance);
  synthesis.speak(utterance);
}

function sayWaiting() {
  clearTimeout(timer);
  if (!waiting.length) return;
  deadline ??= performance.now() + (synthesis ? MILLISECONDS_FOR_VOICES : 0);
  const voice = localVoice(waiting[0].language);
  if (voice) for (const { text } of waiting.splice(0)) utter(text, voice);
  else timer = setTimeout(report, deadline - performance.now(), "no-voice");
}

// Says the text after whatever is being said.
export function speak(text, language) {
  waiting.push({ text, language });
  sayWaiting();
}

export function stop() {
  const begun = unfinished.length;
  [waiting, unfinished] = [[], []];
  clearTimeout(timer);
  if (begun) synthesis.cancel();
}

synthesis?.addEventListener?.("voiceschanged", sayWaiting);

// Until the player has touched the page a browser may refuse to speak, some without an error.
for (const type of ["click", "keyup"]) {
  addEventListener(type, () => {
    if (!unfinished.length || synthesis.speaking || synthesis.pending) return;
    for (const utterance of unfinished) synthesis.speak(utterance);
  });
}
