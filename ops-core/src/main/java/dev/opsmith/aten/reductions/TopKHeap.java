package dev.opsmith.aten.reductions;

/**
 * Keeps the positions with the lowest keys, and of equal keys the lowest positions, in a binary
 * heap.
 */
final class TopKHeap {
  private final long[] keys;
  private final long[] positions;
  private int size;

  TopKHeap(int capacity) {
    keys = new long[capacity];
    positions = new long[capacity];
  }

  void offer(long key, long position) {
    if (size < keys.length) {
      int at = size++;
      while (at > 0 && !isAfter((at - 1) / 2, key, position)) {
        move((at - 1) / 2, at);
        at = (at - 1) / 2;
      }
      set(at, key, position);
    } else if (isAfter(0, key, position)) {
      replaceRoot(key, position);
    }
  }

  /** Returns the greatest key that is kept. */
  long lastKey() {
    return keys[0];
  }

  /** Takes out the position that sorts last. */
  long removeLast() {
    long last = positions[0];
    size--;
    replaceRoot(keys[size], positions[size]);
    return last;
  }

  private void replaceRoot(long key, long position) {
    int at = 0;
    while (at < size / 2) {
      int child = 2 * at + 1;
      if (child + 1 < size && isAfter(child + 1, keys[child], positions[child])) {
        child++;
      }
      if (!isAfter(child, key, position)) {
        break;
      }
      move(child, at);
      at = child;
    }
    set(at, key, position);
  }

  private boolean isAfter(int at, long key, long position) {
    return keys[at] > key || (keys[at] == key && positions[at] > position);
  }

  private void move(int from, int to) {
    set(to, keys[from], positions[from]);
  }

  private void set(int at, long key, long position) {
    keys[at] = key;
    positions[at] = position;
  }
}
