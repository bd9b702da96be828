"""The names of `tf.estimator`."""

PACKAGE = "tensorflow_estimator.python.estimator"
V1_API = PACKAGE + ".api._v1.estimator"
V2_API = PACKAGE + ".api._v2.estimator"

CANNED = """
    BaselineClassifier BaselineEstimator BaselineRegressor DNNClassifier DNNEstimator DNNRegressor
    DNNLinearCombinedClassifier DNNLinearCombinedEstimator DNNLinearCombinedRegressor LinearClassifier LinearEstimator
    LinearRegressor
""".split()
HOOKS = """
    CheckpointSaverHook CheckpointSaverListener FeedFnHook FinalOpsHook GlobalStepWaiterHook LoggingTensorHook
    NanLossDuringTrainingError NanTensorHook ProfilerHook SecondOrStepTimer SessionRunArgs SessionRunContext
    SessionRunHook SessionRunValues StepCounterHook StopAtStepHook SummarySaverHook VocabInfo
""".split()
PARSE_SPECS = ["classifier_parse_example_spec", "regressor_parse_example_spec"]
ONLY_IN_THE_PACKAGE = [
    *CANNED,
    *PARSE_SPECS,
    *"""
    BestExporter BinaryClassHead Estimator EstimatorSpec EvalSpec Exporter FinalExporter Head LatestExporter
    LogisticRegressionHead MultiClassHead MultiHead MultiLabelHead PoissonRegressionHead RegressionHead RunConfig
    TrainSpec WarmStartSettings add_metrics experimental export inputs tpu train_and_evaluate
    """.split(),
]
