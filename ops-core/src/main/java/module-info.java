import org.jspecify.annotations.NullMarked;

/** Tensors, dispatch and the built-in operators. */
@NullMarked
module dev.opsmith {
  requires transitive dev.opsmith.annotations;
  requires com.google.gson;
  requires static info.picocli;
  requires static jdk.management;
  requires static org.apache.commons.io;
  requires static org.objectweb.asm;

  exports dev.opsmith;
  exports dev.opsmith.distribution;
  exports dev.opsmith.extra;
  exports dev.opsmith.inspect;
  exports dev.opsmith.io;
  exports dev.opsmith.kernel;
  exports dev.opsmith.optim;
  exports dev.opsmith.program;
  exports dev.opsmith.result;
  exports dev.opsmith.spi;
  exports dev.opsmith.testing;

  opens dev.opsmith.cli to
      info.picocli;

  uses dev.opsmith.spi.Extension;
  uses dev.opsmith.spi.Library;
  uses dev.opsmith.state.BackendFinder;
  uses dev.opsmith.state.TensorServices;

  provides dev.opsmith.state.BackendFinder with
      dev.opsmith.library.Backends;
  provides dev.opsmith.state.TensorServices with
      dev.opsmith.dispatch.DispatchingTensorServices;
  provides dev.opsmith.spi.Library with
      dev.opsmith.OpsLibrary,
      dev.opsmith.extra.OpsmithOpsLibrary;
  provides dev.opsmith.spi.Extension with
      dev.opsmith.Opsmith_Meta,
      dev.opsmith.aten.complex.Opsmith_ComplexTensors,
      dev.opsmith.aten.copies.Opsmith_CopyDerivatives,
      dev.opsmith.aten.copies.Opsmith_CopyShapes,
      dev.opsmith.aten.copies.Opsmith_FusedPadding,
      dev.opsmith.aten.copies.Opsmith_Rearranging,
      dev.opsmith.aten.factories.Opsmith_Distributions,
      dev.opsmith.aten.factories.Opsmith_FactoryShapes,
      dev.opsmith.aten.factories.Opsmith_RandomIntegers,
      dev.opsmith.aten.fourier.Opsmith_CoreTransforms,
      dev.opsmith.aten.complex.Opsmith_ComplexDerivatives,
      dev.opsmith.aten.indexing.Opsmith_AdvancedIndexing,
      dev.opsmith.aten.indexing.Opsmith_IndexDerivatives,
      dev.opsmith.aten.indexing.Opsmith_IndexSelection,
      dev.opsmith.aten.indexing.Opsmith_IndexShapes,
      dev.opsmith.aten.indexing.Opsmith_Masks,
      dev.opsmith.aten.indexing.Opsmith_ScatterReductions,
      dev.opsmith.aten.layers.Opsmith_ElementLosses,
      dev.opsmith.aten.layers.Opsmith_FusedAttention,
      dev.opsmith.aten.layers.Opsmith_FusedLayers,
      dev.opsmith.aten.layers.Opsmith_FusedBatchNormalization,
      dev.opsmith.aten.layers.Opsmith_FusedLayerBackward,
      dev.opsmith.aten.layers.Opsmith_FusedNormalizationBackward,
      dev.opsmith.aten.layers.Opsmith_NormalizationDerivatives,
      dev.opsmith.aten.products.Opsmith_ConvolutionBackward,
      dev.opsmith.extra.fused.Opsmith_AttentionBackward,
      dev.opsmith.extra.fused.Opsmith_OptimizerSteps,
      dev.opsmith.extra.layers.Opsmith_ChannelsLast,
      dev.opsmith.extra.layers.Opsmith_ImagePatterns,
      dev.opsmith.extra.layers.Opsmith_TransformerPatterns,
      dev.opsmith.extra.layers.Opsmith_DecoderLayers,
      dev.opsmith.extra.sampling.Opsmith_TokenSampling,
      dev.opsmith.extra.quantized.Opsmith_Int4Layers,
      dev.opsmith.extra.quantized.Opsmith_Int8Layers,
      dev.opsmith.extra.quantized.Opsmith_QuantizedPatterns,
      dev.opsmith.aten.layers.Opsmith_FusedResizing,
      dev.opsmith.aten.layers.Opsmith_FusedGridSampling,
      dev.opsmith.aten.layers.Opsmith_LayerDerivatives,
      dev.opsmith.aten.layers.Opsmith_LayerShapes,
      dev.opsmith.aten.layers.Opsmith_NormalizationShapes,
      dev.opsmith.aten.layers.Opsmith_PortableLayers,
      dev.opsmith.aten.linalg.Opsmith_LinalgDerivatives,
      dev.opsmith.aten.linalg.Opsmith_MatrixShapes,
      dev.opsmith.aten.pointwise.Opsmith_FloatingParts,
      dev.opsmith.aten.pointwise.Opsmith_FusedPointwise,
      dev.opsmith.aten.pointwise.Opsmith_PiecewiseDerivatives,
      dev.opsmith.aten.pointwise.Opsmith_PortablePointwise,
      dev.opsmith.aten.products.Opsmith_FusedProducts,
      dev.opsmith.aten.products.Opsmith_GroupedProducts,
      dev.opsmith.aten.products.Opsmith_ProductDerivatives,
      dev.opsmith.aten.products.Opsmith_ProductShapes,
      dev.opsmith.aten.reductions.Opsmith_FusedNorms,
      dev.opsmith.aten.reductions.Opsmith_PortableReductions,
      dev.opsmith.aten.reductions.Opsmith_ReductionDerivatives,
      dev.opsmith.aten.reductions.Opsmith_ReductionShapes,
      dev.opsmith.aten.reductions.Opsmith_Searching,
      dev.opsmith.aten.sampling.Opsmith_Multinomial,
      dev.opsmith.aten.sparse.Opsmith_SparseArithmetic,
      dev.opsmith.aten.sparse.Opsmith_SparseLayouts,
      dev.opsmith.aten.sparse.Opsmith_SparseTensors,
      dev.opsmith.aten.special.Opsmith_SpecialDerivatives,
      dev.opsmith.aten.views.Opsmith_Assertions,
      dev.opsmith.aten.views.Opsmith_ViewDerivatives;
}
