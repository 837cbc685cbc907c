/** What storages and tensors hold out of users' sight, and the interfaces to higher layers. */
@NullMarked
package dev.opsmith.state;

import org.jspecify.annotations.NullMarked;
