/** From schemas to annotated methods that await a body. */
@NullMarked
package dev.opsmith.cli.skeleton;

import org.jspecify.annotations.NullMarked;
