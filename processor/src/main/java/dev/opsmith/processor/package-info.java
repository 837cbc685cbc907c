/**
 * The annotation processor. It reads elements into a model, checks the model, and writes from it,
 * with a package for each stage; {@link dev.opsmith.processor.LibraryBuild} drives them.
 */
@NullMarked
package dev.opsmith.processor;

import org.jspecify.annotations.NullMarked;
