package dev.opsmith.samples.search;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes the float32 weights out of an ONNX file that PyTorch exported, and gives them their names
 * in PyTorch. The sample needs this only because LangChain4j ships the weights in that form.
 */
final class OnnxWeights {
  // The numbers of fields in ONNX's protocol buffers.
  private static final int MODEL_GRAPH = 7;
  private static final int GRAPH_NODE = 1;
  private static final int GRAPH_INITIALIZER = 5;
  private static final int NODE_INPUT = 1;
  private static final int NODE_OUTPUT = 2;
  private static final int TENSOR_DIMS = 1;
  private static final int TENSOR_TYPE = 2;
  private static final int TENSOR_NAME = 8;
  private static final int TENSOR_DATA = 9;

  private static final long FLOAT32 = 1;

  private OnnxWeights() {}

  static Map<String, Tensor> read(InputStream model) throws IOException {
    UnknownFieldSet graph = messages(UnknownFieldSet.parseFrom(model), MODEL_GRAPH).get(0);
    Map<String, Tensor> weights = new HashMap<>();
    for (UnknownFieldSet tensor : messages(graph, GRAPH_INITIALIZER)) {
      if (tensor.getField(TENSOR_TYPE).getVarintList().contains(FLOAT32)) {
        weights.put(texts(tensor, TENSOR_NAME).get(0), toTensor(tensor));
      }
    }
    // The export transposed each linear layer's matrix and dropped its name. Its bias still has
    // one, and is added to the matrix's product.
    Map<String, Tensor> matrixOfProduct = new HashMap<>();
    for (UnknownFieldSet node : messages(graph, GRAPH_NODE)) {
      List<String> inputs = texts(node, NODE_INPUT);
      if (inputs.size() == 2
          && matrixOfProduct.containsKey(inputs.get(1))
          && inputs.get(0).endsWith(".bias")) {
        weights.put(
            inputs.get(0).replace(".bias", ".weight"),
            matrixOfProduct.get(inputs.get(1)).t().contiguous());
      } else if (inputs.size() == 2 && weights.containsKey(inputs.get(1))) {
        matrixOfProduct.put(texts(node, NODE_OUTPUT).get(0), weights.get(inputs.get(1)));
      }
    }
    return weights;
  }

  private static Tensor toTensor(UnknownFieldSet tensor) {
    ByteString bytes = tensor.getField(TENSOR_DATA).getLengthDelimitedList().get(0);
    float[] values = new float[bytes.size() / Float.BYTES];
    bytes.asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
    return Tensor.wrap(
        values,
        tensor.getField(TENSOR_DIMS).getVarintList().stream().mapToLong(size -> size).toArray());
  }

  private static List<UnknownFieldSet> messages(UnknownFieldSet message, int field)
      throws IOException {
    List<UnknownFieldSet> messages = new ArrayList<>();
    for (ByteString bytes : message.getField(field).getLengthDelimitedList()) {
      messages.add(UnknownFieldSet.parseFrom(bytes));
    }
    return messages;
  }

  private static List<String> texts(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().stream()
        .map(ByteString::toStringUtf8)
        .toList();
  }
}
