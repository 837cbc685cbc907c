package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * A batch normalization's result and statistics, and the running statistics as they are after it.
 */
public record TrainedNormalization(
    @Name("") Tensor output,
    @Name("") Tensor mean,
    @Name("") Tensor inverseDeviation,
    @Name("running_mean_out") Tensor runningMean,
    @Name("running_var_out") Tensor runningVar) {}
