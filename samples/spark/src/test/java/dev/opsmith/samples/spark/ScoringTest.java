package dev.opsmith.samples.spark;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.program.Program;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.reflect.ClassTag;

final class ScoringTest {
  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void scoresEachRowWithAProgramThatWasSent(String sender, @TempDir Path folder) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.serializer", "org.apache.spark.serializer." + sender)
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .getOrCreate();
    try {
      String readings = folder.resolve("readings").toString();
      String scores = folder.resolve("scores").toString();
      spark
          .range(0, 3000, 1, 2)
          .selectExpr("id", "array(id / 1000, 1, -id / 500) as features")
          .write()
          .parquet(readings);

      // In one JVM a broadcast hands over the very object, so send it as a cluster would.
      SerializerInstance serializer = SparkEnv.get().serializer().newInstance();
      ClassTag<Program> tag = ClassTag.apply(Program.class);
      Scoring.score(
          spark,
          serializer.deserialize(serializer.serialize(Scoring.model(), tag), tag),
          readings,
          scores);

      List<Row> rows = spark.read().parquet(scores).orderBy("id").collectAsList();
      assertThat(rows).hasSize(3000);
      for (int id = 0; id < rows.size(); id++) {
        double sum =
            3 * (0.5 * Math.tanh(id / 3000.0) - Math.tanh(1 / 3.0) + 2 * Math.tanh(-id / 1500.0));
        assertThat((double) rows.get(id).getFloat(1)).isWithin(1e-5).of(1 / (1 + Math.exp(-sum)));
      }
    } finally {
      spark.stop();
    }
  }
}
