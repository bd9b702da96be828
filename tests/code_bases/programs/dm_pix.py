# title: PIX
# package: dm-pix==0.3.4
# needs: chex==0.1.5 toolz==0.12.0
# home needs: dm-tree==0.1.8
# home: hk10-jax03
# stack: today
# runs: Seeded augmentations, colour spaces, warps and metrics, and its tests that need no TensorFlow
# first try: Stopped

import os

# Compiling takes far longer than these small programs run.
os.environ["JAX_DISABLE_MOST_OPTIMIZATIONS"] = "1"

import dm_pix as pix
import jax
import jax.numpy as jnp
from outcome import keep, made_up, run_tests

image, other = (jnp.asarray(made_up(name, (12, 12, 3), 0.5) + 0.5) for name in ("image", "other"))


@jax.jit
def augment(key, image):
    keys = jax.random.split(key, 6)
    image = pix.random_flip_left_right(keys[0], image)
    image = pix.random_brightness(keys[1], image, 0.1)
    image = pix.random_contrast(keys[2], image, 0.8, 1.2)
    image = pix.random_hue(keys[3], image, 0.1)
    image = pix.random_saturation(keys[4], image, 0.8, 1.2)
    return pix.random_crop(keys[5], image, (8, 8, 3))


keep("augmented", augment(jax.random.PRNGKey(0), image))
keep("deformed", pix.elastic_deformation(jax.random.PRNGKey(1), image, alpha=2.0, sigma=1.0))
keep("rotated", pix.rotate(image, 0.3))
keep("blurred", pix.gaussian_blur(image, 1.0, 3))
keep("colour spaces", [pix.rgb_to_hsv(image), pix.rgb_to_hsl(image), pix.hsv_to_rgb(image), pix.hsl_to_rgb(image)])
keep("patches", pix.extract_patches(image[None], [1, 3, 3, 1], [1, 3, 3, 1], [1, 1, 1, 1], padding="VALID"))
keep("errors", [metric(image, other) for metric in (pix.mae, pix.rmse, pix.simse, pix.psnr)])
keep("gradient of SSIM", jax.jit(jax.grad(pix.ssim))(image, other))
run_tests("--pyargs", "dm_pix._src.interpolation_test", "dm_pix._src.api_test")
