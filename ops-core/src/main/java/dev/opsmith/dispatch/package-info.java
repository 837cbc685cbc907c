/** The registry, and the route that a call takes when its stub cannot call the kernel directly. */
@NullMarked
package dev.opsmith.dispatch;

import org.jspecify.annotations.NullMarked;
