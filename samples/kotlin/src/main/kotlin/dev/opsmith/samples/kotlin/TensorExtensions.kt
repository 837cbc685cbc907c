package dev.opsmith.samples.kotlin

import dev.opsmith.Tensor

// A Java class cannot offer these three forms, so copy them into your project if you want them.

/** Allows `2 * x`. */
operator fun Number.times(tensor: Tensor): Tensor = tensor * this

/** Allows `x[i]` with an `Int` variable, which Kotlin does not widen as it does a literal. */
operator fun Tensor.get(position: Int): Tensor = this[position.toLong()]

/** Allows `x[i] = 5`. The arguments of `Tensor.set` are in the other order. */
operator fun Tensor.set(position: Int, value: Number) {
  this[position].fill_(value)
}
