package onnx

import "strings"

// Graph is a scope of nodes and constants: the main graph, or a branch of an If.
// A branch may use the values of the scopes around it.
type Graph struct {
	model            *Model
	nodes, constants []message
}

// Argument is what an operator takes: a Value, a Tensor, which becomes a constant, or an Attribute.
type Argument interface{ argument() }

// Value names a tensor in a graph.
type Value string

// Omitted stands for an optional input that is not given.
const Omitted Value = ""

// Attribute is a named setting of a node.
type Attribute message

func (Value) argument()     {}
func (Tensor) argument()    {}
func (Attribute) argument() {}

// Int returns an integer attribute.
func Int(name string, v int) Attribute { return Attribute(intProto(name, int64(v))) }

// Float returns a floating-point attribute.
func Float(name string, v float32) Attribute { return Attribute(floatProto(name, v)) }

// Const adds a constant. It does not keep t's memory.
func (g *Graph) Const(t Tensor) Value {
	v := g.model.newValue()
	g.constants = append(g.constants, g.model.store(v, t))
	return v
}

// Op adds a node and returns its first output. An operator outside the standard domain is
// written with its domain, as in "com.microsoft.BiasGelu".
func (g *Graph) Op(op string, arguments ...Argument) Value {
	var inputs []Value
	var attributes []message
	for _, argument := range arguments {
		switch a := argument.(type) {
		case Value:
			inputs = append(inputs, a)
		case Tensor:
			inputs = append(inputs, g.Const(a))
		case Attribute:
			attributes = append(attributes, message(a))
		}
	}
	dot := strings.LastIndexByte(op, '.')
	output := g.model.newValue()
	g.nodes = append(g.nodes, nodeProto(op[:max(dot, 0)], op[dot+1:], inputs, output, attributes))
	return output
}

// If adds a node that runs only one of two branches, and returns that branch's result.
func (g *Graph) If(condition Value, then, otherwise func(*Graph) Value) Value {
	return g.Op("If", condition, g.branch("then_branch", then), g.branch("else_branch", otherwise))
}

func (g *Graph) branch(name string, build func(*Graph) Value) Attribute {
	inner := &Graph{model: g.model}
	result := build(inner)
	return Attribute(branchProto(name, graphProto(string(result), inner.nodes, inner.constants, nil, []message{untypedProto(result)})))
}
