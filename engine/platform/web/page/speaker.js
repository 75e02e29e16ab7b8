// Sound, which a browser allows only after the first click or key. Where it fails there is silence.
const MUSIC_RATE = 0.5; // It comes with every other sample left out.

export function openSpeaker() {
  const sounds = [];
  let context, master, background, tune, levels = { volume: 0, music: 0 };
  const decoded = (wav) => context.decodeAudioData(wav.slice().buffer);

  function sound(buffer, into, loop = false) {
    const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: loop ? MUSIC_RATE : 1 });
    source.connect(into);
    source.start();
  }
  function update() {
    if (!context) return;
    master.gain.value = levels.volume;
    background.gain.value = levels.music;
    if (tune) decoded(tune).then((buffer) => sound(buffer, background, true), () => {});
    tune = null;
  }
  function wake() {
    if (!context && window.AudioContext) {
      context = new AudioContext();
      (master = context.createGain()).connect(context.destination);
      (background = context.createGain()).connect(master);
      update();
    }
    context?.resume();
  }
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, true);
  document.addEventListener("visibilitychange", () => (document.hidden ? context?.suspend() : context?.resume()));

  return {
    load: (wav) => sounds.push({ wav: wav.toJs() }) - 1,
    play(id) {
      if (context?.state != "running") return;
      (sounds[id].buffer ??= decoded(sounds[id].wav)).then((buffer) => sound(buffer, master), () => {});
    },
    setLevels: (given) => ((levels = given), update()),
    setMusic: (wav) => ((tune = wav), update()),
  };
}
