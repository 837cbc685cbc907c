/** What is known of each type of element, and the bits of those that Java has no type for. */
@NullMarked
package dev.opsmith.element;

import org.jspecify.annotations.NullMarked;
