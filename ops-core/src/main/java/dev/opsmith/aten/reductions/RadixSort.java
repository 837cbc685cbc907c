package dev.opsmith.aten.reductions;

import java.util.Arrays;

/** A stable sort of signed longs, which looks only at the bits in which they differ. */
final class RadixSort {
  /** Up to this many are sorted by insertion. */
  private static final int FEW = 48;

  private RadixSort() {}

  /** Returns the positions of the keys in ascending order. The array is used up. */
  static long[] orderOf(long[] keys) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    long differing = 0;
    for (long key : keys) {
      least = Math.min(least, key);
      greatest = Math.max(greatest, key);
      differing |= key ^ keys[0];
    }
    int low = Long.numberOfTrailingZeros(differing) % Long.SIZE;
    int width = Long.SIZE - Long.numberOfLeadingZeros((greatest - least) >>> low);
    int positionBits = Integer.SIZE - Integer.numberOfLeadingZeros(keys.length);
    int room = Long.SIZE - 1 - positionBits;
    long positionMask = (1L << positionBits) - 1;
    // Each item is part of a key above its position. Wide keys take several rounds, low bits first.
    long[] items = width <= room ? keys : new long[keys.length];
    for (int done = 0; done == 0 || done < width; done += room) {
      for (int i = 0; i < items.length; i++) {
        int position = done == 0 ? i : (int) (items[i] & positionMask);
        long part = (keys[position] - least) >>> low >>> done & ((1L << room) - 1);
        items[i] = part << positionBits | position;
      }
      items = sorted(items, positionBits, Math.min(room, width - done));
    }
    for (int i = 0; i < items.length; i++) {
      items[i] &= positionMask;
    }
    return items;
  }

  private static long[] sorted(long[] items, int from, int width) {
    if (items.length <= FEW) {
      for (int i = 1; i < items.length; i++) {
        long item = items[i];
        int at = i;
        for (; at > 0 && items[at - 1] >>> from > item >>> from; at--) {
          items[at] = items[at - 1];
        }
        items[at] = item;
      }
      return items;
    }
    int most = items.length < 1 << 9 ? 7 : items.length < 1 << 13 ? 9 : 12;
    int passes = (width + most - 1) / most;
    int digit = passes == 0 ? 0 : (width + passes - 1) / passes;
    int[] starts = new int[1 << digit];
    long[] source = items;
    long[] target = new long[items.length];
    for (int pass = 0; pass < passes; pass++) {
      distribute(source, target, starts, from + pass * digit);
      long[] filled = target;
      target = source;
      source = filled;
    }
    return source;
  }

  private static void distribute(long[] source, long[] target, int[] starts, int shift) {
    int mask = starts.length - 1;
    Arrays.fill(starts, 0);
    for (long item : source) {
      starts[(int) (item >>> shift) & mask]++;
    }
    for (int digit = 0, total = 0; digit < starts.length; digit++) {
      int count = starts[digit];
      starts[digit] = total;
      total += count;
    }
    for (long item : source) {
      target[starts[(int) (item >>> shift) & mask]++] = item;
    }
  }
}
