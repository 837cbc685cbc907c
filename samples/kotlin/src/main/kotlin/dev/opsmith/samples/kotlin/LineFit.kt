package dev.opsmith.samples.kotlin

import dev.opsmith.Ops
import dev.opsmith.Tensor

/** Returns the slope and the intercept of a line through some points, by gradient descent. */
fun fitLine(x: Tensor, y: Tensor): Tensor {
  var line = Ops.zeros(2)
  repeat(500) {
    line.requireGrad()
    val error = line[0] * x + line[1] - y
    FitOps.smoothLoss(error).mean().backward()
    // grad() returns Tensor?, so Kotlin makes us say what happens if there is none.
    val gradient = line.grad() ?: error("the loss does not depend on the line")
    line = line.detach() - gradient * 0.2
  }
  return line
}

fun main() {
  val x = Ops.linspace(-1, 1, 20)
  val y = 3 * x + 1
  y[7] = 50 // One wrong measurement barely moves this loss.
  println("slope and intercept: ${fitLine(x, y)}")
}
