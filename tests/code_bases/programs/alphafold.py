# title: AlphaFold 2, as ColabFold published it
# package: alphafold-colabfold==2.1.14
# needs: ml-collections==0.1.1 contextlib2==21.6.0 PyYAML==6.0.1 six==1.16.0
# home needs: dm-tree==0.1.8
# home: hk6-jax02
# stack: today
# runs: A small model loads its weights and folds six residues; its tests of geometry and keys
# first try: Ran

import os

# Compiling takes far longer than these small programs run.
os.environ["JAX_DISABLE_MOST_OPTIMIZATIONS"] = "1"

import haiku as hk
import jax
import numpy as np
from alphafold.common import residue_constants
from alphafold.model import config, modules, utils
from outcome import keep, made_up, run_tests

RESIDUES, SEQUENCES = 6, 3

settings = config.model_config("model_3").model
trunk = settings.embeddings_and_evoformer
trunk.update(evoformer_num_block=2, extra_msa_stack_num_block=1)
trunk.update(msa_channel=16, pair_channel=8, seq_channel=16, extra_msa_channel=8)
settings.heads.structure_module.update(num_layer=2, num_channel=16)

aatype = np.arange(RESIDUES, dtype=np.int32)
features = {
    "aatype": aatype,
    "residue_index": np.arange(RESIDUES, dtype=np.int32),
    "seq_length": np.array(RESIDUES, np.int32),
    "seq_mask": np.ones(RESIDUES, np.float32),
    "target_feat": made_up("target", (RESIDUES, 22)),
    "msa_feat": made_up("msa", (SEQUENCES, RESIDUES, 49)),
    "msa_mask": np.ones((SEQUENCES, RESIDUES), np.float32),
    "extra_msa": np.tile(aatype, (SEQUENCES, 1)),
    "extra_msa_mask": np.ones((SEQUENCES, RESIDUES), np.float32),
    "extra_has_deletion": np.zeros((SEQUENCES, RESIDUES), np.float32),
    "extra_deletion_value": np.zeros((SEQUENCES, RESIDUES), np.float32),
    "atom14_atom_exists": residue_constants.restype_atom14_mask[aatype],
    "atom37_atom_exists": residue_constants.restype_atom37_mask[aatype],
    "residx_atom37_to_atom14": np.tile(np.arange(37, dtype=np.int32) % 14, (RESIDUES, 1)),
}
batch = {name: values[None] for name, values in features.items()}
batch["prev"] = {
    "prev_pos": np.zeros((RESIDUES, 37, 3), np.float32),
    "prev_msa_first_row": np.zeros((RESIDUES, 16), np.float32),
    "prev_pair": np.zeros((RESIDUES, RESIDUES, 8), np.float32),
}

model = hk.transform(lambda batch: modules.AlphaFold(settings)(dict(batch), is_training=False)[0])
shapes = jax.eval_shape(model.init, jax.random.PRNGKey(0), batch)
flat = {
    scope + "//" + name: made_up(scope + name, array.shape, 0.3)
    for scope, name, array in hk.data_structures.traverse(shapes)
}
np.savez("params.npz", **flat)
params = utils.flat_params_to_haiku(np.load("params.npz"))
result = jax.jit(model.apply)(params, jax.random.PRNGKey(0), batch)
keep("atoms", result["structure_module"]["final_atom_positions"])
keep("distogram", result["distogram"]["logits"])
keep("confidence", result["predicted_lddt"]["logits"])
run_tests("--pyargs", *["alphafold.model.{}_test".format(name) for name in ("all_atom", "lddt", "prng", "quat_affine")])
