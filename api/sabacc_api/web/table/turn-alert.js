// @ts-check
// Calls a player to their turn: with two notes, a vibration and the tab's title.

import { prefers } from "./preferences.js";

const TITLE_MARK = "● Your turn · ";
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const AWAKE_MS = 2000;
const VIBRATION_MS = [80, 60, 80];

/** @type {AudioContext | undefined} */
let audio;
let resting = 0;

/** Gives the audio, if it is wanted. A browser allows none until the page has been pressed. */
function wakeAudio() {
  if (!prefers("sound") || !navigator.userActivation.hasBeenActive) return null;
  audio ??= new AudioContext();
  audio.resume();
  clearTimeout(resting);
  resting = setTimeout(() => audio?.suspend(), AWAKE_MS); // to spare a phone's battery
  return audio;
}

/** @param {AudioContext} context */
function chime(context) {
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/** Sounds and vibrates, as far as the player and the browser allow. */
export function callPlayer() {
  const context = wakeAudio();
  if (context) chime(context);
  if (prefers("vibration") && navigator.userActivation.hasBeenActive) {
    navigator.vibrate?.(VIBRATION_MS);
  }
}

/** @param {AbortSignal} signal */
export function createTurnAlert(signal) {
  let called = false;
  addEventListener("click", wakeAudio, { signal, once: true }); // Safari starts it only in a press

  /**
   * @param {boolean} asked The player has a play to make.
   * @param {boolean} elsewhere The turn is someone else's. Without that in between, a turn that
   *   takes two plays is announced only once.
   */
  return (asked, elsewhere) => {
    if (signal.aborted) return;
    if (asked && !called) callPlayer();
    called = asked || (called && !elsewhere);
    // A new screen gets its title just after it is first drawn.
    setTimeout(() => {
      const plain = document.title.replace(TITLE_MARK, "");
      if (!signal.aborted) document.title = asked ? TITLE_MARK + plain : plain;
    });
  };
}
