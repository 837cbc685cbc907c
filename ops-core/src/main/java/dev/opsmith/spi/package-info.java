/**
 * What generated code calls. Programs have no use for it, but their jars do, so it stays
 * compatible.
 */
@NullMarked
package dev.opsmith.spi;

import org.jspecify.annotations.NullMarked;
