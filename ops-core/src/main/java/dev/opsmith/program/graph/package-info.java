/** What a program is made of, and how it is bound to operators and run. */
@NullMarked
package dev.opsmith.program.graph;

import org.jspecify.annotations.NullMarked;
