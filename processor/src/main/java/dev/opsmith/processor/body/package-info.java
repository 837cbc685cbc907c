/**
 * Compiles a method's body to an expression. Bodies have no types while processors run, and asking
 * javac for them can crash it, so this package resolves names and applies Java's promotions by
 * itself. Whatever it is not sure of, it refuses, and the operator then keeps its scalar loop.
 */
@NullMarked
package dev.opsmith.processor.body;

import org.jspecify.annotations.NullMarked;
