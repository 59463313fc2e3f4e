/** Low enough that working out a sound takes a millisecond or two. */
const plainRate = 22050;

/** How much of each new sample of hiss gets into the rumble, and how many samples the rumble remembers. */
const [rumbleShare, rumbleMemory] = [0.04, 256];

/** A sound's sample at `t` seconds, given a sample each of white noise, within ±1, and of a low rumble. */
export type Wave = (t: number, hiss: number, rumble: number) => number;

/** Works a sound out, sample by sample. Its rumble ends as it begins, so that it can loop without a click. */
export function synthesise(seconds: number, wave: Wave, sampleRate = plainRate): AudioBuffer {
  const buffer = new AudioBuffer({ length: Math.round(seconds * sampleRate), sampleRate });
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = 2 * Math.random() - 1;
  let rumble = 0;
  for (let i = -rumbleMemory; i < samples.length; i++) {
    const hiss = samples.at(i) ?? 0;
    rumble += rumbleShare * (5 * hiss - rumble);
    if (i >= 0) samples[i] = wave(i / sampleRate, hiss, rumble);
  }
  return buffer;
}
