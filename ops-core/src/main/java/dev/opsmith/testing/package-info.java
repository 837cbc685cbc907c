/** Help with testing operators. Start at {@link dev.opsmith.testing.OpCheck}. */
@NullMarked
package dev.opsmith.testing;

import org.jspecify.annotations.NullMarked;
