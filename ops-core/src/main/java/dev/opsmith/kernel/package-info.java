/** The toolkit for writing kernels. The built-in operators use nothing else. */
@NullMarked
package dev.opsmith.kernel;

import org.jspecify.annotations.NullMarked;
