package acme;

import dev.opsmith.*;
import dev.opsmith.annotation.*;

/** A subclass that intercepts one operator and overrides another's method. */
final class Tagged extends Tensor {
  Tagged(Tensor base) {
    super(base);
  }

  @Intercept("acme::scale")
  static Object timesFive(Call call) {
    return call.with("factor", 5).proceed();
  }

  @Override
  public Tensor relu() {
    return add(100);
  }
}
