package dev.opsmith.loop;

/** The class that is generated for one stage of a {@link StagePlan}. */
interface StageLoop {
  /** Takes an array and an offset for each slot, and returns how many elements it has done. */
  int run(Object[] arrays, int[] offsets, long[] uniforms, int count);
}
