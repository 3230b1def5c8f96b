//! The actor as an ONNX model. The messages are the few fields of `onnx.proto` that it needs.

use prost::Message;

use super::PolicyFile;
use crate::RELEASE;
use crate::agent::Policy;
use crate::nn::Activation;
use crate::task::ServoArm;

const IR_VERSION: i64 = 7;
const OPSET: i64 = 13;
const FLOAT: i32 = 1;

#[derive(Message)]
struct Model {
    #[prost(int64, tag = "1")]
    ir_version: i64,
    #[prost(string, tag = "2")]
    producer_name: String,
    #[prost(string, tag = "3")]
    producer_version: String,
    #[prost(message, required, tag = "7")]
    graph: Graph,
    #[prost(message, required, tag = "8")]
    opset_import: OperatorSet,
    #[prost(message, repeated, tag = "14")]
    metadata_props: Vec<Property>,
}

#[derive(Message)]
struct OperatorSet {
    #[prost(int64, tag = "2")]
    version: i64,
}

#[derive(Message)]
struct Property {
    #[prost(string, tag = "1")]
    key: String,
    #[prost(string, tag = "2")]
    value: String,
}

#[derive(Message)]
struct Graph {
    #[prost(message, repeated, tag = "1")]
    node: Vec<Node>,
    #[prost(string, tag = "2")]
    name: String,
    #[prost(message, repeated, tag = "5")]
    initializer: Vec<Tensor>,
    #[prost(message, required, tag = "11")]
    input: ValueInfo,
    #[prost(message, required, tag = "12")]
    output: ValueInfo,
}

#[derive(Message)]
struct Node {
    #[prost(string, repeated, tag = "1")]
    input: Vec<String>,
    #[prost(string, tag = "2")]
    output: String,
    #[prost(string, tag = "4")]
    op_type: String,
}

#[derive(Message)]
struct Tensor {
    #[prost(int64, repeated, packed = "false", tag = "1")]
    dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    data_type: i32,
    #[prost(float, repeated, tag = "4")]
    float_data: Vec<f32>,
    #[prost(string, tag = "8")]
    name: String,
}

#[derive(Message)]
struct ValueInfo {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(message, required, tag = "2")]
    r#type: Type,
}

#[derive(Message)]
struct Type {
    #[prost(message, required, tag = "1")]
    tensor_type: TensorType,
}

#[derive(Message)]
struct TensorType {
    #[prost(int32, tag = "1")]
    elem_type: i32,
    #[prost(message, required, tag = "2")]
    shape: Shape,
}

#[derive(Message)]
struct Shape {
    #[prost(message, repeated, tag = "1")]
    dim: Vec<Dimension>,
}

#[derive(Message)]
struct Dimension {
    #[prost(int64, optional, tag = "1")]
    dim_value: Option<i64>,
    #[prost(string, optional, tag = "2")]
    dim_param: Option<String>,
}

/// Any number of rows of `width` floats.
fn rows(name: &str, width: usize) -> ValueInfo {
    let dim = vec![
        Dimension { dim_value: None, dim_param: Some("batch".into()) },
        Dimension { dim_value: Some(width as i64), dim_param: None },
    ];
    ValueInfo {
        name: name.into(),
        r#type: Type { tensor_type: TensorType { elem_type: FLOAT, shape: Shape { dim } } },
    }
}

impl Graph {
    /// Applies an operator to the latest value and some constants, each a shape and its data.
    fn apply(&mut self, operator: &str, constants: &[(&[usize], &[f32])]) {
        let mut input =
            vec![self.node.last().map_or(&self.input.name, |node| &node.output).clone()];
        for (shape, data) in constants {
            let name = format!("constant{}", self.initializer.len());
            let dims = shape.iter().map(|&size| size as i64).collect();
            self.initializer.push(Tensor {
                dims,
                data_type: FLOAT,
                float_data: data.to_vec(),
                name: name.clone(),
            });
            input.push(name);
        }
        self.node.push(Node {
            input,
            output: format!("value{}", self.node.len()),
            op_type: operator.into(),
        });
    }

    fn apply_each(&mut self, operator: &str, values: &[f32]) {
        self.apply(operator, &[(&[values.len()], values)]);
    }
}

impl PolicyFile {
    /// A model from `observation` (batch × raw observations) to `action` (batch × real actions).
    pub fn to_onnx(&self) -> Vec<u8> {
        let Policy { observation, action, actor, .. } = self.policy();
        let (input, output) =
            (rows("observation", observation.names.len()), rows("action", action.names.len()));
        let mut graph = Graph { name: "policy".into(), input, output, ..Graph::default() };
        graph.apply_each("Sub", &observation.offset);
        graph.apply_each("Mul", &observation.scale);
        for (index, layer) in actor.layers().iter().enumerate() {
            let (weights, bias) = actor.weights_and_bias(index);
            graph.apply(
                "MatMul",
                &[(weights.shape(), weights.as_slice().expect("contiguous weights"))],
            );
            graph.apply_each("Add", bias);
            match layer.activation {
                Activation::Relu => graph.apply("Relu", &[]),
                Activation::Relu6 => graph.apply("Clip", &[(&[], &[0.0]), (&[], &[6.0])]),
                Activation::Tanh => graph.apply("Tanh", &[]),
                Activation::Linear => {}
            }
        }
        let half_ranges: Vec<f32> =
            action.low.iter().zip(&action.high).map(|(low, high)| (high - low) / 2.0).collect();
        graph.apply_each("Add", &[1.0]);
        graph.apply_each("Mul", &half_ranges);
        graph.apply_each("Add", &action.low);
        graph.node.last_mut().expect("the graph has nodes").output = graph.output.name.clone();

        let properties = [
            ("task", self.task_name().to_owned()),
            ("observation", observation.names.join(",")),
            ("action", action.names.join(",")),
        ];
        let arm =
            self.own_task().and_then(ServoArm::of).map(|arm| ("arm", arm.geometry().to_string()));
        let model = Model {
            ir_version: IR_VERSION,
            producer_name: "ddpg-arm".into(),
            producer_version: RELEASE.into(),
            graph,
            opset_import: OperatorSet { version: OPSET },
            metadata_props: properties
                .into_iter()
                .chain(arm)
                .map(|(key, value)| Property { key: key.into(), value })
                .collect(),
        };
        model.encode_to_vec()
    }
}
