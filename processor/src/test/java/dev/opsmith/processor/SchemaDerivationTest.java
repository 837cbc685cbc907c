package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SchemaDerivationTest {
  private static final String TYPES =
      "enum Mode { NONE, HALF_UP } record Top(Tensor values, @Name(\"LU\") Tensor lu) {} record Two(@Name(\"\") long a, @Name(\"\") Tensor b) {} ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          @Op("f") static int[] m(double[] weights, int n, float x, String s) | f(float[] weights, int n, float x, str s) -> int[]
          @Op("f") static void m(List<Tensor> a, List<@Nullable Tensor> b, @Nullable List<Scalar> c) | f(Tensor[] a, Tensor?[] b, Scalar[]? c) -> ()
          @Op("f") static @Nullable Long m(@Nullable Boolean a, @Nullable long[] b, @Length(2) int @Nullable [] c) | f(bool? a, int[]? b, int[2]? c) -> int?
          @Op("f") static DType m(Layout a, MemoryFormat b, Device c, Generator d, long... e) | f(Layout a, MemoryFormat b, Device c, Generator d, int[] e) -> ScalarType
          @Op("f") static void m(@Default("true") boolean a, @Default("null") @Nullable Tensor b, @Default("Mean") long c) | f(bool a=True, Tensor? b=None, int c=Mean) -> ()
          @Op("f") static void m(@Default("long") DType a, @Default("FLOAT64") DType b, @Default("preserve_format") MemoryFormat c) | f(ScalarType a=long, ScalarType b=double, MemoryFormat c=1) -> ()
          @Op("f") static void m(@Default("HALF_UP") Mode a, @Default("'none'") Mode b, @Default("None") @Nullable Mode c) | f(str a="half_up", str b='none', str? c=None) -> ()
          @Op("f") static void m(@Default("'true null'") String a, @Length(2) @Default("[]") long[] b, @KeywordOnly long c) | f(str a='true null', int[2] b=[], *, int c) -> ()
          @Op("f") static Top m(@Name("LU_data") Tensor luData, Tensor out) | f(Tensor LU_data, Tensor out) -> (Tensor values, Tensor LU)
          @Op("f") static Two m() | f() -> (int, Tensor)
          @Op("f") @Name("y") static Tensor m(@Mutable Tensor state) | f(Tensor(a!) state) -> Tensor y
          @Op("f") static Tensor m(@Aliased Tensor self) | f(Tensor(a) self) -> Tensor(a)
          @Op("f") static List<Tensor> m(@Aliased Tensor self) | f(Tensor(a -> *) self) -> Tensor(a)[]
          @Op("f_") static Tensor m(Tensor self, @Mutable Tensor b) | f_(Tensor(a!) self, Tensor(b!) b) -> Tensor(a!)
          @Op("f_") static void m(List<Tensor> self) | f_(Tensor(a!)[] self) -> ()
          @Op("__f__") static Tensor m(Tensor self) | __f__(Tensor self) -> Tensor
          @Op("f") @Overload("dim_out") static void m(Tensor out) | f.dim_out(*, Tensor(a!) out) -> ()
          @Op("f") @Overload("v") static Top m(Tensor x, @Out Tensor v, @Out Tensor i) | f.v(Tensor x, *, Tensor(a!) v, Tensor(b!) i) -> (Tensor(a!) values, Tensor(b!) LU)
          """)
  void aMethodGivesItsSchema(String method, String schema) {
    assertThat(Compile.members(TYPES + method + " { throw new Error(); }").schemas())
        .containsExactly("t::" + schema);
  }
}
