/** The command-line tool, a class for each command. */
@NullMarked
package dev.opsmith.cli;

import org.jspecify.annotations.NullMarked;
