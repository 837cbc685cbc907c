package dev.opsmith.aten.sampling;

import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/** Checks rows of weights and draws from them, with one thread's scratch memory. */
final class RowSampler {
  /** The choice depends on the counts alone, so a seed always meets the same algorithm. */
  enum Algorithm {
    /** Few draws: walk a {@link SumTree} for each. */
    TREE,
    /** Many draws: enough to pay for an {@link AliasTable}. */
    ALIAS,
    /** Few distinct draws: remove each from the tree. */
    SHRINKING_TREE,
    /** Many distinct draws: sort random keys, in an {@link ExponentialKeySampler}. */
    EXPONENTIAL_KEYS;

    static Algorithm choose(int categories, int draws, boolean replacement) {
      if (replacement) {
        return draws <= 2 + categories / 32 ? TREE : ALIAS;
      }
      return draws <= 2 + categories / 3 ? SHRINKING_TREE : EXPONENTIAL_KEYS;
    }
  }

  private final MultinomialArguments request;
  private final Algorithm algorithm;
  private final WeightRow weights;
  private final SumTree tree;
  private @Nullable AliasTable table;
  private @Nullable ExponentialKeySampler keySampler;

  RowSampler(MultinomialArguments request) {
    this.request = request;
    this.algorithm = algorithm(request);
    this.weights = WeightRow.of(request.weights());
    this.tree = new SumTree(weights);
  }

  static double nanosToLoad(MultinomialArguments request) {
    return 30 + 0.1 * request.categories();
  }

  static double nanosPerRow(MultinomialArguments request) {
    return nanosToLoad(request)
        + switch (algorithm(request)) {
          case TREE, SHRINKING_TREE -> 100.0 * request.draws();
          case ALIAS -> 4.0 * request.categories() + 2.0 * request.draws();
          case EXPONENTIAL_KEYS -> 60.0 * request.categories();
        };
  }

  /** Reads a row, and refuses it unless the request can be met from it. */
  void load(int row) {
    weights.moveTo(row);
    if (!tree.build()) {
      checkEachWeight(row);
      tree.shrink();
    }
    if (tree.total() == 0) {
      throw Arguments.refuse(
          "row %s sums to zero: each of its %s weights, from position 0 on, is 0.0; at least one must be positive",
          row, weights.length);
    }
    if (!request.replacement() && request.draws() > 1) {
      checkEnoughNonZero(row);
    }
  }

  /** Draws from the row that was loaded last. */
  void draw(long key, SampleOutput draws) {
    switch (algorithm) {
      case TREE -> tree.drawWithReplacement(key, draws);
      case SHRINKING_TREE -> tree.drawDistinct(key, draws);
      case ALIAS -> {
        table = table == null ? new AliasTable(weights.length) : table;
        table.build(weights, tree.scale(), tree.total());
        if (GuideTable.suits(weights.length, draws.count())) {
          new GuideTable(table).draw(key, draws);
        } else {
          table.draw(key, draws);
        }
      }
      case EXPONENTIAL_KEYS -> {
        keySampler = keySampler == null ? new ExponentialKeySampler(weights.length) : keySampler;
        keySampler.draw(weights, key, draws);
      }
    }
  }

  private static Algorithm algorithm(MultinomialArguments request) {
    return Algorithm.choose(request.categories(), request.draws(), request.replacement());
  }

  private void checkEachWeight(int row) {
    for (int i = 0; i < weights.length; i++) {
      double weight = weights.get(i);
      if (weight < 0 || !Double.isFinite(weight)) {
        throw Arguments.refuse(
            "the weight at row %s, position %s is %s; weights must be finite and not negative",
            row, i, weights.print(i));
      }
    }
  }

  private void checkEnoughNonZero(int row) {
    int nonZero = 0;
    for (int i = 0; i < weights.length && nonZero < request.draws(); i++) {
      nonZero += weights.get(i) > 0 ? 1 : 0;
    }
    if (nonZero < request.draws()) {
      throw MultinomialArguments.tooFew(
          request.draws(), "row " + row + " has " + nonZero + " non-zero weights");
    }
  }
}
