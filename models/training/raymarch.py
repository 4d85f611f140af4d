"""Draws solids on a table by marching rays through their distance fields. Lengths are in die edges; z is up."""

import math
from typing import Any

import numba
import numpy as np

Vector = tuple[float, float, float]
Array = np.ndarray[Any, Any]

SOLID = np.dtype(
    [
        ("at", "f8", 3),
        ("axes", "f8", (3, 3)),  # rows: the solid's own x, y and z in the world
        ("half", "f8", 3),
        ("round", "f8"),  # radius of the edges; as large as the half sizes, it makes a ball or a rod
        ("ball", "f8"),  # a sphere that cuts the corners off, and bounds the solid
        ("bevel", "f8"),  # how deep a flat cut takes the edges off
        ("disc", "?"),
        ("colour", "f8", 3),
        ("vein", "f8", 3),
        ("veining", "f8", 3),  # strength, frequency, stretch along the grain
        ("gloss", "f8", 2),  # strength, tightness
        ("clear", "f8"),
        ("faces", "i8", 6),  # pips on +x -x +y -y +z -z; 0 is blank and -n is decal n
        ("turned", "u1", 6),
        ("ink", "f8", (7, 3)),  # by pip count; 0 colours decals
        ("pip", "f8", 7),  # radius by pip count, in half edges
        ("layout", "f8", (7, 6, 2)),  # by pip count, where each pip lies on its face
        ("lacquer", "f8"),  # how much more the pips shine than the body
        ("dimple", "f8"),
        ("ring", "f8"),  # the unpainted share of a pip's radius
        ("wear", "f8"),
    ],
    align=True,
)
LIGHT = np.dtype([("towards", "f8", 3), ("colour", "f8", 3), ("hardness", "f8")], align=True)

_NOISE = np.random.default_rng(0).random((16, 16, 16))
# Nothing here allocates, and without reference counting it runs twice as fast.
jit: Any = numba.njit(cache=True, fastmath=True, error_model="numpy", _nrt=False, forceinline=True)
inline: Any = numba.njit(inline="always", fastmath=True, error_model="numpy")


@inline
def vector(a: Any) -> Vector:
    return a[0], a[1], a[2]


@inline
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inline
def along(a: Vector, b: Vector, t: float) -> Vector:
    return a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t


@inline
def scaled(a: Vector, t: float) -> Vector:
    return a[0] * t, a[1] * t, a[2] * t


@inline
def tinted(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@inline
def mix(a: Vector, b: Vector, t: float) -> Vector:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t


@inline
def unit(a: Vector) -> Vector:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-18))


@inline
def clamp(t: float) -> float:
    return min(1.0, max(0.0, t))


@jit
def own(solid: Any, a: Vector) -> Vector:
    m = solid.axes
    return (
        m[0, 0] * a[0] + m[0, 1] * a[1] + m[0, 2] * a[2],
        m[1, 0] * a[0] + m[1, 1] * a[1] + m[1, 2] * a[2],
        m[2, 0] * a[0] + m[2, 1] * a[1] + m[2, 2] * a[2],
    )


@jit
def offset(solid: Any, p: Vector) -> Vector:
    return p[0] - solid.at[0], p[1] - solid.at[1], p[2] - solid.at[2]


@jit
def distance(solid: Any, p: Vector) -> float:
    r = solid.round
    x, y, z = abs(p[0]) - solid.half[0] + r, abs(p[1]) - solid.half[1] + r, abs(p[2]) - solid.half[2] + r
    if solid.disc:
        x, y = math.sqrt(p[0] * p[0] + p[1] * p[1]) - solid.half[0] + r, -9.0
    outside = (max(x, 0.0), max(y, 0.0), max(z, 0.0))
    box = math.sqrt(dot(outside, outside)) + min(max(x, y, z), 0.0) - r
    if solid.bevel > 0:
        box = max(box, (x + y + z - min(x, y, z) - 2 * r) * 0.707 + solid.bevel)
    return max(box, math.sqrt(dot(p, p)) - solid.ball)  # type: ignore[no-any-return]


@jit
def trace(solids: Array, start: Vector, ray: Vector, limit: float) -> tuple[int, float]:
    """Which solid a ray meets first, or -1, and how far away."""
    met = -1
    for index in range(len(solids)):
        solid = solids[index]
        away = offset(solid, start)
        nearest = -dot(away, ray)
        inside = solid.ball**2 - dot(away, away) + nearest * nearest
        if inside <= 0:
            continue
        t, end = max(0.0, nearest - math.sqrt(inside)), min(limit, nearest + math.sqrt(inside))
        p, d = own(solid, away), own(solid, ray)
        for _ in range(40):
            if t > end:
                break
            gap = distance(solid, along(p, d, t))
            if gap < 0.004:
                met, limit = index, t
                break
            t += gap
    return met, limit


@jit
def collides(solids: Array) -> bool:
    """Whether the last solid, a die, stands in or on any other."""
    die = solids[-1]
    for other in solids[:-1]:
        for x in range(-3, 4):
            for y in range(-3, 4):
                p = along(along(vector(die.at), vector(die.axes[0]), x / 6.1), vector(die.axes[1]), y / 6.1)
                if distance(other, own(other, offset(other, (p[0], p[1], other.at[2])))) < 0:
                    return True
    return False


@jit
def sunlit(solids: Array, p: Vector, towards: Vector, hardness: float, skip: int) -> float:
    lit = 1.0
    for index in range(len(solids)):
        solid = solids[index]
        away = offset(solid, p)
        nearest = -dot(away, towards)
        reach = solid.ball + max(nearest, 0.0) / hardness
        if index == skip or dot(away, away) - nearest * nearest > reach * reach or nearest < -solid.ball:
            continue
        q, d = own(solid, away), own(solid, towards)
        t, shade = max(0.03, nearest - reach), 1.0
        while t < nearest + reach and shade > 0:
            gap = distance(solid, along(q, d, t))
            shade = min(shade, 0.5 + 0.5 * hardness * gap / t)
            t += max(gap, 0.12)
        lit *= 1 - (1 - clamp(shade)) * (1 - 0.6 * solid.clear)
    return lit


@jit
def open_sky(solids: Array, p: Vector, skip: int) -> float:
    sky = 1.0
    for index in range(len(solids)):
        solid = solids[index]
        away = offset(solid, p)
        if index != skip and dot(away, away) < (solid.ball + 0.8) ** 2:
            near = 1 - clamp(distance(solid, own(solid, away)) / min(0.8, 2.5 * solid.half[2]))
            sky *= 1 - 0.6 * near**3
    return sky


@jit
def noise(p: Vector) -> float:
    i, j, k = math.floor(p[0]), math.floor(p[1]), math.floor(p[2])
    total = 0.0
    for a in range(2):
        for b in range(2):
            for c in range(2):
                weight = (1 - abs(p[0] - i - a)) * (1 - abs(p[1] - j - b)) * (1 - abs(p[2] - k - c))
                total += weight * _NOISE[(i + a) & 15, (j + b) & 15, (k + c) & 15]
    return total


@jit
def marking(solid: Any, decals: Array, p: Vector) -> tuple[float, int, Vector]:
    """How much ink covers a point, which ink, and how the pip's hollow tilts the surface there."""
    x, y, z = p[0] / solid.half[0], p[1] / solid.half[1], p[2] / solid.half[2]
    if abs(z) >= max(abs(x), abs(y)):
        face, u, v = 4 + (z < 0), x, y
    elif abs(x) >= abs(y):
        face, u, v = 0 + (x < 0), y, z
    else:
        face, u, v = 2 + (y < 0), x, z
    count, flat = solid.faces[face], (0.0, 0.0, 0.0)
    if count == 0:
        return 0.0, 0, flat
    if count < 0:
        last = decals.shape[1] - 1
        return decals[-count, int(clamp(u / 2 + 0.5) * last), int(clamp(v / 2 + 0.5) * last)] / 255, 0, flat
    if solid.turned[face]:
        u, v = v, -u
    du, dv = 9.0, 9.0
    for pip in range(count):
        a, b = u - solid.layout[count, pip, 0], v - solid.layout[count, pip, 1]
        if a * a + b * b < du * du + dv * dv:
            du, dv = a, b
    radius = solid.pip[count]
    out = math.sqrt(du * du + dv * dv) / radius
    if out > 1.1:
        return 0.0, 0, flat
    if solid.turned[face]:
        du, dv = -dv, du
    slope = (du, dv, 0.0) if face >= 4 else (0.0, du, dv) if face < 2 else (du, 0.0, dv)
    paint = clamp((1.0 - out) * 10 + 0.5) * clamp((out - solid.ring) * 10 + 1)
    paint *= 1 - solid.wear * noise(along(vector(solid.at), p, 7.0))
    return paint, count, scaled(slope, -solid.dimple / radius)


@jit
def seen_through(solid: Any, decals: Array, p: Vector, ray: Vector, normal: Vector, table: Vector) -> Vector:
    """The table and the far side's pips, bent by a clear body."""
    cosine = -dot(ray, normal)
    bent = unit(along(scaled(ray, 0.67), normal, 0.67 * cosine - math.sqrt(1 - 0.45 * (1 - cosine * cosine))))
    depth = 9.0
    for axis in range(3):
        depth = min(depth, (math.copysign(solid.half[axis], bent[axis]) - p[axis]) / (bent[axis] + 1e-9))
    paint, ink, _ = marking(solid, decals, along(p, bent, depth))
    behind = mix(mix(table, (0.5, 0.5, 0.5), 0.4), vector(solid.ink[ink]), paint * solid.clear)
    glow = tinted(mix(vector(solid.colour), (1.0, 1.0, 1.0), 0.12 * solid.clear), behind)
    return scaled(glow, 1.7 - 0.6 * depth)  # type: ignore[no-any-return]


@jit
def shade(
    solids: Array, index: int, at: Vector, ray: Vector, lights: Array, sky: Vector, table: Vector, decals: Array
) -> Vector:
    solid = solids[index]
    p = own(solid, offset(solid, at))
    here = distance(solid, p)
    normal = unit(
        (
            distance(solid, (p[0] + 0.01, p[1], p[2])) - here,
            distance(solid, (p[0], p[1] + 0.01, p[2])) - here,
            distance(solid, (p[0], p[1], p[2] + 0.01)) - here,
        )
    )
    view = own(solid, ray)
    colour = vector(solid.colour)
    if solid.veining[0] > 0:
        q = along(vector(solid.vein), (p[0] * solid.veining[2], p[1], p[2] + p[0] * 0.2), solid.veining[1])
        swirl = noise(along(q, (1.0, 1.3, 0.7), 2.5 * noise(scaled(q, 0.6))))
        colour = mix(colour, vector(solid.vein), solid.veining[0] * clamp(swirl * 3.5 - 1.3))
    if solid.clear > 0:
        colour = mix(colour, seen_through(solid, decals, p, view, normal, table), solid.clear)
    paint, ink, hollow = marking(solid, decals, p)
    colour = mix(colour, vector(solid.ink[ink]), paint)
    normal = unit(along(normal, hollow, 1.0))
    up = own(solid, (0.0, 0.0, 1.0))
    upward = 0.5 + 0.5 * dot(normal, up)
    light = tinted(sky, mix(scaled(table, 0.4 + 0.6 * clamp(at[2])), (1.0, 1.0, 1.0), upward))
    light = scaled(light, open_sky(solids, at, index) * (1 - 0.2 * dot(hollow, hollow)))
    mirrored = along(view, normal, -2 * dot(view, normal))
    grazing = 0.06 + 0.6 * (1 - clamp(-dot(view, normal))) ** 4
    gloss = solid.gloss[0] + paint * solid.lacquer
    shine = scaled(sky, gloss * grazing * 1.5 * noise(along(vector(solid.ink[0]), mirrored, 2.5)) ** 2)
    for lamp in lights:
        towards = own(solid, vector(lamp.towards))
        facing = dot(normal, towards)
        if facing > -0.15:
            lit = sunlit(solids, at, vector(lamp.towards), lamp.hardness, index)
            light = along(light, vector(lamp.colour), lit * (facing + 0.15) / 1.15)
            tight = solid.gloss[1]
            glint = gloss * min(2.5, 0.12 + tight / 90) * clamp(dot(mirrored, towards)) ** tight
            shine = along(shine, vector(lamp.colour), lit * glint)
    return along(tinted(colour, light), shine, 1.0)  # type: ignore[no-any-return]


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def draw(
    solids: Array, lights: Array, sky: Vector, eye: Vector, rays: Array, table: Array, polish: float, decals: Array
) -> Array:
    """Linear light for each pixel. `rays` maps (x, y, 1) to a direction; `table` is its colour in each pixel."""
    height, width = table.shape[:2]
    picture = np.empty((height, width, 3), np.float32)
    met = np.empty((height, width), np.int16)
    first, right, down = vector(rays[:, 2]), vector(rays[:, 0]), vector(rays[:, 1])
    for y in range(height):
        for x in range(width):
            ray = unit(along(along(first, right, x + 0.5), down, y + 0.5))
            floor = -eye[2] / min(ray[2], -0.02)
            met[y, x] = trace(solids, eye, ray, floor)[0]
            p = along(eye, ray, floor)
            light = scaled(sky, open_sky(solids, p, -1))
            for lamp in lights:
                lit = sunlit(solids, p, vector(lamp.towards), lamp.hardness, -1)
                light = along(light, vector(lamp.colour), lit * lamp.towards[2])
            colour = tinted(vector(table[y, x]), light)
            if polish > 0:
                bounced = (ray[0], ray[1], -ray[2])
                index, t = trace(solids, p, bounced, 2.0)
                if index >= 0:
                    image = shade(solids, index, along(p, bounced, t), bounced, lights, sky, colour, decals)
                    colour = mix(colour, image, polish * (1 - t / 2))
            picture[y, x, 0], picture[y, x, 1], picture[y, x, 2] = colour
    # Only solids and their outlines need more than one ray a pixel.
    for y in range(height):
        for x in range(width):
            beside = max(met[max(y - 1, 0), x], met[min(y + 1, height - 1), x], met[y, max(x - 1, 0)])
            if max(beside, met[y, x], met[y, min(x + 1, width - 1)]) < 0:
                continue
            total = (0.0, 0.0, 0.0)
            for across, under in ((0.25, 0.25), (0.75, 0.75)):
                ray = unit(along(along(first, right, x + across), down, y + under))
                index, t = trace(solids, eye, ray, -eye[2] / min(ray[2], -0.02))
                if index < 0:
                    total = along(total, vector(picture[y, x]), 0.5)
                else:
                    below = along((0.0, 0.0, 0.0), vector(table[y, x]), 1.0)
                    colour = shade(solids, index, along(eye, ray, t), ray, lights, sky, below, decals)
                    total = along(total, colour, 0.5)
            picture[y, x, 0], picture[y, x, 1], picture[y, x, 2] = total
    return picture
