package acme;

import jdk.incubator.vector.FloatVector;

final class Twins {
  static FloatVector scale(FloatVector self, int factor) {
    return self.mul((float) factor);
  }
}
