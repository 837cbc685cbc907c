/** Scores a Parquet file on Apache Spark, with a program that calls an operator of its own. */
@NullMarked
package dev.opsmith.samples.spark;

import org.jspecify.annotations.NullMarked;
