package dev.opsmith.gradient;

/** One output of a node. */
record Edge(Node node, int output) {}
