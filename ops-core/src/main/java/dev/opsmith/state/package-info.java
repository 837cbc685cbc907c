/** What tensors and storages hold for the dispatcher, out of users' sight. */
@NullMarked
package dev.opsmith.state;

import org.jspecify.annotations.NullMarked;
