package dev.opsmith.state;

/** Is told when a tensor's own methods give away what a trace would freeze. It may throw. */
public interface ReadListener {
  /** In place of a dimension. */
  int EVERY_DIMENSION = -1;

  void readsElements(String method);

  void readsSize(int dim);
}
