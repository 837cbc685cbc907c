/**
 * A library of two overloads, and a program that makes up words. With no {@code @OpLibrary}, this
 * package names the namespace, {@code words}, and the facade, {@code WordsOps}.
 */
@NullMarked
package dev.opsmith.samples.words;

import org.jspecify.annotations.NullMarked;
