package dev.opsmith.dispatch;

import dev.opsmith.KernelInfo;

/** A kernel as the run time lists it. */
public record ListedKernel(String backend, String method, String source, int line)
    implements KernelInfo {}
