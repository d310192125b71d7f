"""`emoticon pvl`"""

import json
from argparse import Namespace
from dataclasses import asdict

from emoticon_app.cli.progress import progress_bar
from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming
from emoticon_app.formats.media.curve_plot import write_curve_plot
from emoticon_app.formats.native.rated_sets import bundled_ratings_path
from emoticon_app.formats.native.ratings_csv import read_ratings
from emoticon_app.variety import smile
from emoticon_app.variety.classifiers import trained_curve
from emoticon_app.variety.pvl import Neighbourhood, Pvl, box_around, check_balance, point_for
from emoticon_app.variety.space import sampler_for

_ROWS_SHOWN = 20


def run(arguments: Namespace) -> None:
    path = arguments.ratings
    if not path.exists() and bundled_ratings_path(path.name).exists():
        path = bundled_ratings_path(path.name)
    ratings = read_ratings(path, arguments.label, arguments.features.split(",") if arguments.features else ())
    with blaming(path), progress_bar("Training") as progress:
        among_ways, positive = sampler_for(ratings), ratings.are(arguments.target)
        points = ratings.points if among_ways else ratings.scaled()
        sampler = among_ways or box_around(points)
        check_balance(positive, arguments.target)
        usual = (
            Neighbourhood()
            if set(ratings.features) == set(smile.FEATURES)
            else Neighbourhood.spaced_for(points, arguments.k)
        )
        rule = Neighbourhood(arguments.k, arguments.r or usual.r, arguments.t)
        if arguments.classifier == "neighbours":
            curve = Pvl(points, positive, rule, sampler).curve
        else:
            curve = trained_curve(arguments.classifier, points, positive, sampler, progress)
        if not curve:
            raise EmoticonError(
                f"no face is accepted as {arguments.target} at any m: rate more that are, or use fewer --features"
            )
    chosen = point_for(curve, arguments.precision)
    if arguments.plot:
        write_curve_plot(curve, chosen, arguments.plot)
    if arguments.json:
        about = {"features": ratings.features, "positives": int(positive.sum()), "ratings": len(positive)}
        print(json.dumps(about | {"curve": [asdict(point) for point in curve], "chosen": asdict(chosen)}, indent=1))
        return
    print(f"{positive.sum()} of {len(positive)} are {arguments.target}, over {', '.join(ratings.features)}\n")
    print("    m  precision  specificity  variety")
    for point in sorted({*curve[:: -(-len(curve) // _ROWS_SHOWN)], chosen, curve[-1]}, key=lambda each: each.m):
        print(
            f"{point.m:5}{point.precision:11.3f}{point.specificity:13.3f}{point.variety:9.3f}"
            + "  <" * (point == chosen)
        )
    reached = (
        "gives the most variety at"
        if chosen.precision >= arguments.precision
        else "comes nearest; no m with any variety reaches"
    )
    print(f"\nm = {chosen.m} {reached} a precision of {arguments.precision:g}.")
