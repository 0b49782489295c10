package bert

import (
	"strconv"

	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// steps are the parts of a layer, as one device does them in one precision.
type steps interface {
	storage
	layout
	normaliser
	// attention is self-attention within each sequence, before its projection: [T,H] → [T,H].
	// It needs only the query's bias. The key's adds the same to every score of a row, which
	// softmax ignores, and the value's passes through unchanged, so afterAttention adds it.
	attention(g *onnx.Graph, layer Layer, x onnx.Value) onnx.Value
	// expansion is the activation of up·x.
	expansion(g *onnx.Graph, up Linear) step
	// projection is m·x, with no bias.
	projection(g *onnx.Graph, from origin, m Matrix) step
}

// A step adds the nodes that treat each row of x. It may be called in several branches of the graph,
// which then share the weights.
type step func(g *onnx.Graph, x onnx.Value) onnx.Value

// storage is the type of the activations, and of the constants that meet them.
type storage interface {
	matrix(Matrix) onnx.Tensor
	vector([]float32) onnx.Tensor
	// widen returns x in float32.
	widen(g *onnx.Graph, x onnx.Value) onnx.Value
}

// A layout tells attention where the sequences lie: declare adds the inputs, and describe their values for a batch.
type layout interface {
	declare(m *onnx.Model)
	describe(lengths []int32, longest int, inputs map[string]onnx.Tensor)
}

type normaliser interface {
	// addNorm is LayerNorm(y + bias + skip).
	addNorm(g *onnx.Graph, y, bias, skip, scale, shift onnx.Value, epsilon float32) onnx.Value
}

// origin is the step that made a multiplication's x, which tells how its values are spread.
type origin int

const (
	fromNorm origin = iota
	fromAttention
	fromActivation
)

// The inputs that every graph has.
const (
	idsInput       = "ids"       // [T]
	positionsInput = "positions" // [T]
	typesInput     = "types"     // [T], if the weights have them
	rowsInput      = "rows"      // [N], the tokens asked for
	membersInput   = "members"   // [vectors, widest], for each vector its rows among the N
	sharesInput    = "shares"    // [vectors, 1, widest], the weight of each of those rows
)

// stopInput names the input that is true if the pass ends with the given layer, counted from 1.
func stopInput(layer int) string { return "stop_" + strconv.Itoa(layer) }

// builder writes the forward pass.
type builder struct {
	*Weights
	steps
	heads      Heads // if set, they take the place of pooling
	exits      bool  // a pass may stop below the last layer
	everyLayer bool  // the rows of all layers are wanted, side by side
}

func (b builder) build(m *onnx.Model) {
	g := &m.Graph
	ids, positions := m.Input(idsInput, onnx.Int32, "T"), m.Input(positionsInput, onnx.Int32, "T")
	m.Input(rowsInput, onnx.Int32, "N")
	for layer := 1; b.exits && layer < len(b.Layers); layer++ {
		m.Input(stopInput(layer), onnx.Bool, "one")
	}
	b.declare(m)

	words := g.Op("Gather", b.matrix(b.Words), ids)            // [T,H]
	places := g.Op("Gather", b.matrix(b.Positions), positions) // [T,H]
	if b.Types.Rows > 0 {
		places = g.Op("Add", places, g.Op("Gather", b.matrix(b.Types), m.Input(typesInput, onnx.Int32, "T")))
	}
	x := b.residual(g, make([]float32, b.Width()), b.Norm)(g, words, places)

	rows := b.layersFrom(1, g, x) // [N,H]
	if b.heads != nil {
		b.heads(m, b.widen(g, rows))
		return
	}
	members := m.Input(membersInput, onnx.Int32, "vectors", "widest")
	shares := m.Input(sharesInput, onnx.Float32, "vectors", "one", "widest")
	pools := b.widen(g, g.Op("Gather", rows, members)) // [vectors,widest,H]
	m.Output(g.Op("MatMul", shares, pools))            // [vectors,1,H]
}

// layersFrom adds layer n and those above it: [T,H] → [N,H].
//
// Every layer is an exit, in a chain of Ifs. So one copy of the weights serves whichever layers
// callers ask for, and no layer above that one runs.
func (b builder) layersFrom(n int, g *onnx.Graph, x onnx.Value) onnx.Value {
	layer := b.Layers[n-1]
	context := b.attention(g, layer, x)
	finish := b.afterAttention(g, layer)

	// Attention is the last step in which tokens meet, so the rest of the last layer needs only the rows asked for.
	stop := func(g *onnx.Graph) onnx.Value {
		rows := onnx.Value(rowsInput)
		return finish(g, g.Op("Gather", context, rows), g.Op("Gather", x, rows))
	}
	proceed := func(g *onnx.Graph) onnx.Value { return b.layersFrom(n+1, g, finish(g, context, x)) }
	switch {
	case n == len(b.Layers):
		return stop(g)
	case b.everyLayer:
		next := finish(g, context, x)
		return g.Op("Concat", g.Op("Gather", next, onnx.Value(rowsInput)), b.layersFrom(n+1, g, next), onnx.Int("axis", 1))
	case !b.exits:
		return proceed(g)
	default:
		return g.If(onnx.Value(stopInput(n)), stop, proceed)
	}
}

// afterAttention is the rest of a layer, which treats each row alone.
func (b builder) afterAttention(g *onnx.Graph, layer Layer) func(g *onnx.Graph, context, x onnx.Value) onnx.Value {
	project := b.projection(g, fromAttention, layer.Project.Weight)
	firstNorm := b.residual(g, layer.Project.Apply(layer.Value.Bias), layer.AttentionNorm)
	up := b.expansion(g, layer.Up)
	down := b.projection(g, fromActivation, layer.Down.Weight)
	secondNorm := b.residual(g, layer.Down.Bias, layer.OutputNorm)

	return func(g *onnx.Graph, context, x onnx.Value) onnx.Value {
		x = firstNorm(g, project(g, context), x) // [rows,H]
		wide := up(g, x)                         // [rows,4H]
		return secondNorm(g, down(g, wide), x)   // [rows,H]
	}
}

func (b builder) residual(g *onnx.Graph, bias []float32, norm Norm) func(g *onnx.Graph, y, skip onnx.Value) onnx.Value {
	offset, scale, shift := g.Const(b.vector(bias)), g.Const(b.vector(norm.Scale)), g.Const(b.vector(norm.Shift))
	return func(g *onnx.Graph, y, skip onnx.Value) onnx.Value {
		return b.addNorm(g, y, offset, skip, scale, shift, b.Epsilon)
	}
}
