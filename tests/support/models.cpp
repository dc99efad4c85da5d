#include "support/models.h"

namespace indt::test {

std::string boostedCsv() {
    return "x,colour,z,y\n1,red,0,yes\n2,red,1,yes\n,green,,no\n3,,-1,no\n1,blue,0.5,no\n";
}

std::string xgboostModel() {
    return R"({"learner":{"attributes":{},"feature_names":["colour","x"],"feature_types":["c","float"],
"gradient_booster":{"name":"gbtree","model":{
"cats":{"enc":[{"offsets":[0,4,9,12],"values":[98,108,117,101,103,114,101,101,110,114,101,100]},{"offsets":[],"values":[]}]},
"tree_info":[0,0],"trees":[
{"left_children":[1,-1,-1],"right_children":[2,-1,-1],"split_indices":[1,0,0],"split_conditions":[2E0,5E-1,-1E0],
 "default_left":[1,0,0],"split_type":[0,0,0],"tree_param":{"size_leaf_vector":"1"}},
{"left_children":[1,-1,-1],"right_children":[2,-1,-1],"split_indices":[0,0,0],"split_conditions":[NaN,-2.5E-1,2E0],
 "default_left":[1,0,0],"split_type":[1,0,0],
 "categories":[0,2],"categories_nodes":[0],"categories_segments":[0],"categories_sizes":[2]}]}},
"learner_model_param":{"base_score":"[2.5E-1]","num_class":"0","num_feature":"2","num_target":"1"},
"objective":{"name":"binary:logistic"}},"version":[3,1,0]})";
}

std::string lightGbmModel(int decisionType) {
    return "tree\nversion=v4\nnum_class=1\nnum_tree_per_iteration=1\nmax_feature_idx=1\nobjective=regression\n"
           "feature_names=colour z\nfeature_infos=-1:0:1:2 [-1:1]\ntree_sizes=1 1\n\n"
           "Tree=0\nnum_leaves=2\nnum_cat=1\nsplit_feature=0\nthreshold=0\ndecision_type=1\nleft_child=-1\n"
           "right_child=-2\nleaf_value=10 20\ncat_boundaries=0 1\ncat_threshold=5\nis_linear=0\n\n"
           "Tree=1\nnum_leaves=2\nnum_cat=0\nsplit_feature=1\nthreshold=0.5\ndecision_type=" +
           std::to_string(decisionType) +
           "\nleft_child=-1\nright_child=-2\nleaf_value=1 2\n\n"
           "end of trees\n\npandas_categorical:[[\"blue\", \"green\", \"red\"]]\n";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace indt::test
