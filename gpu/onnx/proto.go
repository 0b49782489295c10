package onnx

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. Each method appends one field.
// The field numbers in this file are those of onnx.proto.
type message []byte

func (m message) int(field protowire.Number, v int64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(v))
}

func (m message) float(field protowire.Number, v float32) message {
	return protowire.AppendFixed32(protowire.AppendTag(m, field, protowire.Fixed32Type), math.Float32bits(v))
}

func (m message) bytes(field protowire.Number, v []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), v)
}

func (m message) text(field protowire.Number, v string) message { return m.bytes(field, []byte(v)) }

func (m message) each(field protowire.Number, items []message) message {
	for _, item := range items {
		m = m.bytes(field, item)
	}
	return m
}

func modelProto(graph message) message {
	const irVersion, opset = 9, 18 // the CUDA provider gets kernels for newer opsets late
	return message{}.int(1, irVersion).bytes(7, graph).
		bytes(8, message{}.text(1, "").int(2, opset)).
		bytes(8, message{}.text(1, "com.microsoft").int(2, 1)).
		bytes(8, message{}.text(1, "evoke").int(2, 1))
}

func graphProto(name string, nodes, constants, inputs, outputs []message) message {
	return message{}.each(1, nodes).text(2, name).each(5, constants).each(11, inputs).each(12, outputs)
}

func nodeProto(domain, op string, inputs []Value, output Value, attributes []message) message {
	var m message
	for _, input := range inputs {
		m = m.text(1, string(input))
	}
	return m.text(2, string(output)).text(3, op+"_"+string(output)).text(4, op).each(5, attributes).text(7, domain)
}

func intProto(name string, v int64) message { return message{}.text(1, name).int(3, v).int(20, 2) }
func floatProto(name string, v float32) message {
	return message{}.text(1, name).float(2, v).int(20, 1)
}

func branchProto(name string, g message) message {
	return message{}.text(1, name).bytes(6, g).int(20, 5)
}

// valueProto declares a tensor whose dimensions are all named, not fixed.
func valueProto(v Value, t Type, dims []string) message {
	var shape message
	for _, dim := range dims {
		shape = shape.bytes(1, message{}.text(2, dim))
	}
	tensor := message{}.int(1, int64(t)).bytes(2, shape)
	return untypedProto(v).bytes(2, message{}.bytes(1, tensor))
}

// untypedProto declares a value whose type the runtime infers.
func untypedProto(v Value) message { return message{}.text(1, string(v)) }

func tensorProto(v Value, t Tensor) message {
	var m message
	for _, n := range t.Shape {
		m = m.int(1, n)
	}
	return m.int(2, int64(t.Type)).text(8, string(v))
}

func (m message) withRawData(data []byte) message { return m.bytes(9, data) }

func (m message) withExternalData(file, offset, length string) message {
	entry := func(key, value string) message { return message{}.text(1, key).text(2, value) }
	return m.each(13, []message{entry("location", file), entry("offset", offset), entry("length", length)}).int(14, 1)
}
