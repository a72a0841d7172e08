import * as z from 'zod';
import { Graph } from './graph';
import type { Weights } from './safetensors';

export const configSchema = z.object({
  model_type: z.literal('llama'),
  hidden_size: z.int().positive(),
  num_hidden_layers: z.int().positive(),
  num_attention_heads: z.int().positive(),
  num_key_value_heads: z.int().positive(),
  rms_norm_eps: z.number().positive(),
  rope_theta: z.number().positive(),
  rope_scaling: z.null().optional(),
  attention_bias: z.literal(false).optional(),
  mlp_bias: z.literal(false).optional(),
});

export type Config = z.infer<typeof configSchema>;

/**
 * The first `depth` layers of a Llama as an ONNX model. It takes the tokens' embeddings, their rotary
 * angles and an attention mask, and gives every token's state after each layer.
 */
export function llamaModel(config: Config, weights: Weights, depth: number): Uint8Array {
  const graph = new Graph();
  const [cos, sin, mask] = [graph.input('cos'), graph.input('sin'), graph.input('mask')];
  const { num_attention_heads: heads, num_key_value_heads: sharedHeads } = config;
  const rotate = (input: string, count: number) =>
    graph.add('RotaryEmbedding', [input, cos, sin], { num_heads: count });

  const states: string[] = [];
  let state = graph.input('embeddings');
  for (let layer = 0; layer < depth; layer++) {
    const weight = (name: string) => weights(`model.layers.${layer}.${name}.weight`);
    const linear = (input: string, name: string) => graph.linear(input, weight(name));
    const normalise = (input: string, name: string) =>
      graph.add('RMSNormalization', [input, graph.constant(weight(name).row(0))], {
        epsilon: config.rms_norm_eps,
      });

    const toAttend = normalise(state, 'input_layernorm');
    const query = rotate(linear(toAttend, 'self_attn.q_proj'), heads);
    const key = rotate(linear(toAttend, 'self_attn.k_proj'), sharedHeads);
    const value = linear(toAttend, 'self_attn.v_proj');
    const attended = graph.add('Attention', [query, key, value, mask], {
      q_num_heads: heads,
      kv_num_heads: sharedHeads,
    });
    state = graph.add('Add', [state, linear(attended, 'self_attn.o_proj')]);

    const toMix = normalise(state, 'post_attention_layernorm');
    const gate = linear(toMix, 'mlp.gate_proj');
    const opened = graph.add('Mul', [gate, graph.add('Sigmoid', [gate])]);
    const mixed = graph.add('Mul', [opened, linear(toMix, 'mlp.up_proj')]);
    state = graph.add('Add', [state, linear(mixed, 'mlp.down_proj')]);
    states.push(state);
  }
  return graph.encode(states);
}

/** The cosines and sines that rotate the tokens at these positions. */
export function rotaryAngles(config: Config, positions: readonly number[]) {
  const pairs = config.hidden_size / config.num_attention_heads / 2;
  const speeds = Array.from({ length: pairs }, (_, pair) => config.rope_theta ** (-pair / pairs));
  const angles = new Float32Array(positions.flatMap((position) => speeds.map((speed) => position * speed)));
  return { cos: angles.map(Math.cos), sin: angles.map(Math.sin), pairs };
}
