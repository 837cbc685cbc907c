package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.GruResult;
import dev.opsmith.LstmResult;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Recurrent networks over a batch of sequences. The parameters are, for each layer and direction:
 * the weights of the input and of the state, and then their biases if there are any.
 */
@ParamDoc(
    name = "input",
    text =
        "the sequences, of shape {@code [steps, batch, features]}, or {@code [batch, steps,"
            + " features]} if {@code batchFirst} is true")
@ParamDoc(
    name = "hasBiases",
    text = "whether {@code params} includes the two biases of each layer and direction")
@ParamDoc(
    name = "numLayers",
    text = "the number of stacked layers, each of which reads the output of the one before it")
@ParamDoc(
    name = "dropout",
    text = "the probability of dropout on the output of each layer but the last, when training")
@ParamDoc(name = "train", text = "whether the model is training, so that dropout applies")
@ParamDoc(
    name = "bidirectional",
    text =
        "whether each layer also reads the sequences backward, which makes two directions"
            + " instead of one")
@ParamDoc(
    name = "batchFirst",
    text =
        "whether the batch is dimension 0 of the input and the output; it does not affect"
            + " the states")
public final class RecurrentLayers {
  private RecurrentLayers() {}

  /**
   * Runs a long short-term memory (LSTM) network over a batch of sequences.
   *
   * <p>Each weight and bias stacks the rows of four gates, in the order input, forget, cell and
   * output. Projections of the hidden state are not supported. The first layer has {@code features}
   * inputs, and each later one has {@code directions * hidden}.
   *
   * @param hx the initial hidden states and the initial cell states, as two tensors of shape {@code
   *     [numLayers * directions, batch, hidden]}
   * @param params for each layer, and within it for each direction: the input weight of shape
   *     {@code [4 * hidden, inputs]}, the hidden weight of shape {@code [4 * hidden, hidden]}, and
   *     then, if there are biases, the input bias and the hidden bias of shape {@code [4 * hidden]}
   * @return the last layer's {@code output} at each step, of shape {@code [steps, batch, directions
   *     * hidden]}, or with the batch first if the input has it first, and the final {@code hidden}
   *     and {@code cell} states, each of shape {@code [numLayers * directions, batch, hidden]}
   */
  @Op("lstm")
  @Overload("input")
  @Composite
  @Tags(Tag.RANDOM)
  public static LstmResult lstm(
      Tensor input,
      List<Tensor> hx,
      List<Tensor> params,
      boolean hasBiases,
      long numLayers,
      double dropout,
      boolean train,
      boolean bidirectional,
      boolean batchFirst) {
    check(hx.size() == 2, "hx must be the hidden state and the cell state");
    List<Tensor> all =
        new Stack(params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst)
            .run(input, hx, 4, RecurrentLayers::lstmStep);
    return new LstmResult(all.get(0), all.get(1), all.get(2));
  }

  /**
   * Runs a gated recurrent unit (GRU) network over a batch of sequences.
   *
   * <p>Each weight and bias stacks the rows of three gates, in the order reset, update and new. The
   * first layer has {@code features} inputs, and each later one has {@code directions * hidden}.
   *
   * @param hx the initial hidden states, of shape {@code [numLayers * directions, batch, hidden]}
   * @param params for each layer, and within it for each direction: the input weight of shape
   *     {@code [3 * hidden, inputs]}, the hidden weight of shape {@code [3 * hidden, hidden]}, and
   *     then, if there are biases, the input bias and the hidden bias of shape {@code [3 * hidden]}
   * @return the last layer's {@code output} at each step, of shape {@code [steps, batch, directions
   *     * hidden]}, or with the batch first if the input has it first, and the final {@code hidden}
   *     states, of shape {@code [numLayers * directions, batch, hidden]}
   */
  @Op("gru")
  @Overload("input")
  @Composite
  @Tags(Tag.RANDOM)
  public static GruResult gru(
      Tensor input,
      Tensor hx,
      List<Tensor> params,
      boolean hasBiases,
      long numLayers,
      double dropout,
      boolean train,
      boolean bidirectional,
      boolean batchFirst) {
    List<Tensor> all =
        new Stack(params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst)
            .run(input, List.of(hx), 3, RecurrentLayers::gruStep);
    return new GruResult(all.get(0), all.get(1));
  }

  private static List<Tensor> lstmStep(Tensor fromInput, Tensor fromState, List<Tensor> states) {
    List<Tensor> gates = fromInput.add(fromState).chunk(4, 1);
    Tensor cell =
        gates
            .get(1)
            .sigmoid()
            .mul(states.get(1))
            .add(gates.get(0).sigmoid().mul(gates.get(2).tanh()));
    return List.of(gates.get(3).sigmoid().mul(cell.tanh()), cell);
  }

  private static List<Tensor> gruStep(Tensor fromInput, Tensor fromState, List<Tensor> states) {
    List<Tensor> gates = fromInput.add(fromState).sigmoid().chunk(3, 1);
    Tensor fresh =
        fromInput.chunk(3, 1).get(2).add(gates.get(0).mul(fromState.chunk(3, 1).get(2))).tanh();
    return List.of(fresh.add(gates.get(1).mul(states.get(0).sub(fresh))));
  }

  /** Gives the next states, the hidden one first. */
  private interface Cell {
    List<Tensor> step(Tensor fromInput, Tensor fromState, List<Tensor> states);
  }

  private record Stack(
      List<Tensor> params,
      boolean hasBiases,
      long layers,
      double dropout,
      boolean train,
      boolean bidirectional,
      boolean batchFirst) {
    /** Returns the last layer's hidden states at every step, and then each kind of final state. */
    List<Tensor> run(Tensor input, List<Tensor> starts, int gates, Cell cell) {
      int directions = bidirectional ? 2 : 1;
      int each = hasBiases ? 4 : 2;
      check(
          layers > 0
              && params.size() % (each * directions) == 0
              && params.size() / (each * directions) == layers,
          "%s parameters do not make %s layers without projections",
          params.size(),
          layers);
      check(
          input.dim() == 3 && input.size(batchFirst ? 1 : 0) > 0,
          "%s is no batch of sequences",
          input);
      Tensor weight = params.get(1);
      long[] shape = {
        layers * directions, input.size(batchFirst ? 0 : 1), weight.dim() == 2 ? weight.size(1) : 0
      };
      for (Tensor start : starts) {
        check(
            Arrays.equals(start.shape(), shape) && shape[2] > 0,
            "a state is %s, and must have shape %s",
            start,
            shape);
      }
      for (Tensor param : params) {
        check(
            param.dim() > 0 && param.size(0) == gates * shape[2],
            "%s is not for %s gates of %s",
            param,
            gates,
            shape[2]);
      }
      Tensor sequence = batchFirst ? input.transpose(0, 1) : input;
      List<List<Tensor>> ends = new ArrayList<>();
      for (int layer = 0; layer < layers; layer++) {
        Tensor given = layer > 0 && train ? Ops.dropout(sequence, dropout, true) : sequence;
        List<Tensor> outputs = new ArrayList<>();
        for (int direction = 0; direction < directions; direction++) {
          int at = ends.size();
          ends.add(
              starts.stream()
                  .map(start -> start.get(at))
                  .collect(Collectors.toCollection(ArrayList::new)));
          outputs.add(
              sweep(
                  given,
                  params.subList(at * each, (at + 1) * each),
                  ends.get(at),
                  direction == 1,
                  cell));
        }
        sequence = Ops.cat(outputs, 2);
      }
      return Stream.concat(
              Stream.of(batchFirst ? sequence.transpose(0, 1) : sequence),
              IntStream.range(0, starts.size())
                  .mapToObj(kind -> Ops.stack(ends.stream().map(end -> end.get(kind)).toList())))
          .toList();
    }

    /** Leaves the final states in the list. */
    private Tensor sweep(
        Tensor sequence, List<Tensor> own, List<Tensor> states, boolean isBackward, Cell cell) {
      List<Tensor> fromInputs =
          Ops.linear(sequence, own.get(0), hasBiases ? own.get(2) : null).unbind();
      Tensor[] hidden = new Tensor[fromInputs.size()];
      for (int i = 0; i < hidden.length; i++) {
        int time = isBackward ? hidden.length - 1 - i : i;
        Collections.copy(
            states,
            cell.step(
                fromInputs.get(time),
                Ops.linear(states.get(0), own.get(1), hasBiases ? own.get(3) : null),
                states));
        hidden[time] = states.get(0);
      }
      return Ops.stack(List.of(hidden));
    }
  }
}
