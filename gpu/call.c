// The operator evoke.Call, which hands a node's tensors to Go. See onnx.Function.

#include <stdlib.h>

#include "_cgo_export.h"

#define TRY(call) do { OrtStatus *status = (call); if (status) return status; } while (0)

enum { MOST_INPUTS = 8 };

typedef struct { int64_t function, width; } Node;

static const OrtApi *api;
static OrtCustomOpDomain *domain; // outlives every session

static OrtStatus *create(const OrtCustomOp *op, const OrtApi *unused, const OrtKernelInfo *info, void **kernel) {
	Node node;
	TRY(api->KernelInfoGetAttribute_int64(info, "function", &node.function));
	TRY(api->KernelInfoGetAttribute_int64(info, "width", &node.width));
	if (!(*kernel = malloc(sizeof node))) return api->CreateStatus(ORT_FAIL, "out of memory");
	*(Node *)*kernel = node;
	return NULL;
}

static OrtStatus *compute(void *kernel, OrtKernelContext *context) {
	const Node *node = kernel;
	Input inputs[MOST_INPUTS];
	size_t count;
	TRY(api->KernelContext_GetInputCount(context, &count));
	if (count > MOST_INPUTS) return api->CreateStatus(ORT_INVALID_GRAPH, "a call has too many inputs");
	for (size_t i = 0; i < count; i++) {
		const OrtValue *value;
		TRY(api->KernelContext_GetInput(context, i, &value));
		TRY(api->GetTensorElementTypeAndShapeDataReference(value, &inputs[i].element, &inputs[i].shape, &inputs[i].rank));
		TRY(api->GetTensorSizeInBytes(value, &inputs[i].bytes));
		TRY(api->GetTensorData(value, &inputs[i].data));
	}
	if (inputs[0].rank == 0) return api->CreateStatus(ORT_INVALID_GRAPH, "a call's first input has no rows");

	int64_t shape[] = {inputs[0].shape[0], node->width};
	OrtValue *output;
	void *out;
	TRY(api->KernelContext_GetOutput(context, 0, shape, 2, &output));
	TRY(api->GetTensorMutableData(output, &out));
	char *failure = evokeCall(node->function, out, shape[0] * shape[1], inputs, count);
	OrtStatus *status = failure ? api->CreateStatus(ORT_RUNTIME_EXCEPTION, failure) : NULL;
	free(failure);
	return status;
}

static const char *name(const OrtCustomOp *op) { return "Call"; }
static const char *on_cpu(const OrtCustomOp *op) { return NULL; }
static size_t one(const OrtCustomOp *op) { return 1; }
static int at_least_one(const OrtCustomOp *op) { return 1; }
static int of_mixed_types(const OrtCustomOp *op) { return 0; }
static ONNXTensorElementDataType any(const OrtCustomOp *op, size_t i) { return ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED; }
static ONNXTensorElementDataType floats(const OrtCustomOp *op, size_t i) { return ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT; }
static OrtCustomOpInputOutputCharacteristic variadic(const OrtCustomOp *op, size_t i) { return INPUT_OUTPUT_VARIADIC; }
static OrtCustomOpInputOutputCharacteristic required(const OrtCustomOp *op, size_t i) { return INPUT_OUTPUT_REQUIRED; }
static OrtMemType in_host_memory(const OrtCustomOp *op, size_t i) { return OrtMemTypeDefault; }

static const OrtCustomOp call = {
	.version = ORT_API_VERSION,
	.GetName = name,
	.GetExecutionProviderType = on_cpu,
	.CreateKernelV2 = create,
	.KernelComputeV2 = compute,
	.KernelDestroy = free,
	.GetInputTypeCount = one,
	.GetInputType = any,
	.GetInputCharacteristic = variadic,
	.GetInputMemoryType = in_host_memory,
	.GetVariadicInputMinArity = at_least_one,
	.GetVariadicInputHomogeneity = of_mixed_types,
	.GetOutputTypeCount = one,
	.GetOutputType = floats,
	.GetOutputCharacteristic = required,
};

OrtStatus *add_call_operator(OrtSessionOptions *options, const OrtApiBase *base) {
	if (!domain) {
		api = base->GetApi(ORT_API_VERSION);
		TRY(api->CreateCustomOpDomain("evoke", &domain));
		TRY(api->CustomOpDomain_Add(domain, &call));
	}
	return api->AddCustomOpDomain(options, domain);
}
