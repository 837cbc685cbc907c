/** How an operator's name gets into the message when its arguments are refused. */
@NullMarked
package dev.opsmith.refusal;

import org.jspecify.annotations.NullMarked;
