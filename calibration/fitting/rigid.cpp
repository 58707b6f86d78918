#include "calibration/fitting/rigid.hpp"

#include <Eigen/LU>
#include <Eigen/SVD>

namespace hanoi::calibration {
namespace {

Eigen::Vector3d as_vector(Point point) {
    return {point.x, point.y, point.z};
}

Point as_point(const Eigen::Vector3d& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

Point centroid(std::span<const Match> matches, Point Match::* side) {
    Point sum;
    double weight = 0;
    for (const Match& match : matches) {
        sum = sum + match.*side * match.weight;
        weight += match.weight;
    }
    return sum * (1 / weight);
}

}  // namespace

RigidMotion best_rigid_motion(std::span<const Match> matches) {
    const Point nominal_centre = centroid(matches, &Match::nominal);
    const Point taught_centre = centroid(matches, &Match::taught);

    constexpr double upright_preference = 1e-7;
    Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();
    covariance(2, 2) = upright_preference;
    for (const Match& match : matches) {
        covariance += as_vector((match.taught - taught_centre) * match.weight) *
                      as_vector(match.nominal - nominal_centre).transpose();
    }

    const Eigen::JacobiSVD<Eigen::Matrix3d> svd{covariance, Eigen::ComputeFullU | Eigen::ComputeFullV};
    Eigen::Matrix3d left = svd.matrixU();
    if (left.determinant() * svd.matrixV().determinant() < 0) {
        left.col(2) *= -1;  // A board can be turned, but not mirrored.
    }
    const Eigen::Matrix3d turn = left * svd.matrixV().transpose();

    RigidMotion motion{as_point(turn.col(0)), as_point(turn.col(1)), as_point(turn.col(2)), {}};
    motion.origin = taught_centre - motion(nominal_centre);
    return motion;
}

}  // namespace hanoi::calibration
