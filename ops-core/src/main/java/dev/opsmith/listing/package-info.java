/** Reads the listings that the processor writes, for the tool and for the run time. */
@NullMarked
package dev.opsmith.listing;

import org.jspecify.annotations.NullMarked;
