/** Semantic search with all-MiniLM-L6-v2, which runs on Opsmith behind LangChain4j's interface. */
@NullMarked
package dev.opsmith.samples.search;

import org.jspecify.annotations.NullMarked;
