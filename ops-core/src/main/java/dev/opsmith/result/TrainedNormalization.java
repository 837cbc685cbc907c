package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * The output of a batch normalization, the statistics of the batch, and the updated running
 * statistics.
 */
public record TrainedNormalization(
    @Name("") Tensor output,
    @Name("") Tensor mean,
    @Name("") Tensor inverseDeviation,
    @Name("running_mean_out") Tensor runningMean,
    @Name("running_var_out") Tensor runningVar) {}
