/** Interceptors that show what a program does. Install one with {@code Interceptor.install}. */
@NullMarked
package dev.opsmith.inspect;

import org.jspecify.annotations.NullMarked;
