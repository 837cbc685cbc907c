package dev.opsmith.samples.spark;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Reads rows of an {@code id} and three {@code features}, and writes each id with its score. */
public final class Scoring {
  private static final int WIDTH = 3;
  private static final int BATCH = 1024;

  private Scoring() {}

  /** Takes the Parquet file to read, and the one to write. */
  public static void main(String[] arguments) {
    if (arguments.length != 2) {
      throw new IllegalArgumentException("usage: Scoring READINGS.parquet SCORES.parquet");
    }
    SparkSession spark = SparkSession.builder().appName("scoring").getOrCreate();
    try {
      score(spark, model(), arguments[0], arguments[1]);
    } finally {
      spark.stop();
    }
  }

  /** A model from {@link Program#load} would serve as well. */
  static Program model() {
    Tensor weights = Tensor.of(new float[] {0.5f, -1, 2});
    return Program.trace(
        rows -> ScoringOps.softClip(rows, 3).mv(weights).sigmoid(),
        Tensor.zeros(DType.FLOAT32, 1, WIDTH),
        0);
  }

  static void score(SparkSession spark, Program model, String from, String to) {
    Broadcast<Program> shared =
        JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(model);
    StructType scores =
        new StructType().add("id", DataTypes.LongType).add("score", DataTypes.FloatType);
    Dataset<Row> readings =
        spark.read().parquet(from).selectExpr("cast(id as long)", "cast(features as array<float>)");
    readings
        .mapPartitions(
            (MapPartitionsFunction<Row, Row>) rows -> inBatches(shared.value(), rows),
            Encoders.row(scores))
        .write()
        .parquet(to);
  }

  private static Iterator<Row> inBatches(Program model, Iterator<Row> rows) {
    return new Iterator<>() {
      private Iterator<Row> scored = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        return scored.hasNext() || rows.hasNext();
      }

      @Override
      public Row next() {
        if (!scored.hasNext()) {
          scored = nextBatch(model, rows);
        }
        return scored.next();
      }
    };
  }

  private static Iterator<Row> nextBatch(Program model, Iterator<Row> rows) {
    long[] ids = new long[BATCH];
    float[] features = new float[BATCH * WIDTH];
    int count = 0;
    for (; count < BATCH && rows.hasNext(); count++) {
      Row row = rows.next();
      ids[count] = row.getLong(0);
      List<Float> own = row.isNullAt(1) ? List.of() : row.getList(1);
      if (own.size() != WIDTH || own.contains(null)) {
        throw new IllegalArgumentException(
            "row " + ids[count] + " has " + own + ", not " + WIDTH + " features");
      }
      for (int i = 0; i < WIDTH; i++) {
        features[count * WIDTH + i] = own.get(i);
      }
    }
    float[] scores =
        model.run(Tensor.wrap(features, BATCH, WIDTH).narrow(0, 0, count)).get(0).toFloatArray();
    return IntStream.range(0, count).mapToObj(i -> RowFactory.create(ids[i], scores[i])).iterator();
  }
}
