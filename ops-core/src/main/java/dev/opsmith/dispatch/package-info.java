/** The route of a call, in stages. {@link dev.opsmith.dispatch.Dispatcher} lists them. */
@NullMarked
package dev.opsmith.dispatch;

import org.jspecify.annotations.NullMarked;
