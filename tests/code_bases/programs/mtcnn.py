# title: MTCNN
# package: mtcnn==0.1.0
# home needs: opencv-python-headless==4.5.5.64
# stack needs: opencv-python-headless==5.1.0.95
# home: tf115
# stack: today
# runs: The three networks find a drawn face, with the weights that the package ships
# first try: Ran

import numpy as np
from mtcnn import MTCNN
from outcome import keep, made_up

rows, columns = np.mgrid[:80, :80]
image = np.full((80, 80, 3), 60.0)
FACE, EYES, NOSE = [(40, 40, 28, 21)], [(32, 31, 2.5, 5), (32, 49, 2.5, 5)], [(45, 40, 2, 4)]
for ellipses, colour in [(FACE, (225, 180, 150)), (EYES, 40), (NOSE, (170, 120, 100)), ([(55, 40, 2, 8)], (140, 60, 60))]:
    for row, column, height, width in ellipses:
        image[((rows - row) / height) ** 2 + ((columns - column) / width) ** 2 < 1] = colour

faces = MTCNN(steps_threshold=[0.5, 0.3, 0.3]).detect_faces((image + made_up("noise", image.shape, 6)).astype("uint8"))
assert faces
keep("boxes", [face["box"] for face in faces])
keep("confidences", [face["confidence"] for face in faces])
keep("key points", [[point for _, point in sorted(face["keypoints"].items())] for face in faces])
