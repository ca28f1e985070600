// The chime that says that it is your turn. It is made here, so there is no file to load.

const NOTES = [659, 880]; // hertz
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/**
 * A browser allows sound only once the player has touched the page, so wait for that.
 * @param {AbortSignal} signal
 */
export function prepareSound(signal) {
  const wake = () => {
    audio ??= new AudioContext();
    audio.resume().catch(() => {}); // there may be no loudspeaker
  };
  for (const type of ["click", "keydown"]) addEventListener(type, wake, { signal, capture: true });
}

export function chime() {
  if (audio?.state !== "running") return;
  for (const [at, frequency] of NOTES.entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const end = start + 4 * NOTE_SECONDS;
    const [note, volume] = [
      new OscillatorNode(audio, { frequency }),
      new GainNode(audio, { gain: 0 }),
    ];
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.09, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
