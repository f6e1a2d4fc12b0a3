/* A model, and the tools that change or judge it in place. */
#ifndef ONNXSURG_CPP_MODEL_HPP
#define ONNXSURG_CPP_MODEL_HPP

#include <onnxsurg/cpp/custom_ops.hpp>

namespace onnxsurg
{

/* Called now and then in long calls with the stage, the work done and its total. False cancels. */
using Progress = std::function<bool(const char *, uint64_t, uint64_t)>;

/* A data file that a saved model uses, or that only the model it replaced did. */
struct SavedFile {
    std::string path;
    bool used;
};

/* A copy of a Model is the same model, as with a shared pointer: see clone(). */
class Model : public detail::Annotated
{
    using Callbacks = std::vector<std::shared_ptr<void>>;

  public:
    /* Takes the model over. */
    explicit Model(onnxsurg_model *model) : Model(model, std::make_shared<Callbacks>())
    {
    }

    /* The model that a callback was given. Callbacks must not be registered on it. */
    static Model lent(onnxsurg_model *model)
    {
        return Model(detail::borrowed(model));
    }

    static Model create(int64_t opset = 17)
    {
        return Model(detail::result_of<onnxsurg_model *>(onnxsurg_model_new, opset, nullptr));
    }

    static Model load(const std::string &path, const onnxsurg_load_options *chosen = nullptr)
    {
        return Model(
            detail::result_of<onnxsurg_model *>(onnxsurg_model_load, path.c_str(), chosen));
    }

    static Model load_memory(const void *content, size_t size,
                             const onnxsurg_load_options *chosen = nullptr)
    {
        return Model(
            detail::result_of<onnxsurg_model *>(onnxsurg_model_load_memory, content, size, chosen));
    }

    onnxsurg_model *get() const noexcept
    {
        return model_.get();
    }
    explicit operator bool() const noexcept
    {
        return model_ != nullptr;
    }
    Model clone() const
    {
        return derived(read<onnxsurg_model *>(onnxsurg_model_clone));
    }

    /* Takes over a model that a C function made from this one, and whose callbacks it may call. */
    Model derived(onnxsurg_model *model) const
    {
        return Model(model, std::make_shared<Callbacks>(callbacks_ ? *callbacks_ : Callbacks()));
    }

    std::vector<SavedFile> save(const std::string &path,
                                const onnxsurg_save_options *chosen = nullptr) const
    {
        require(onnxsurg_model_save(get(), path.c_str(), chosen));
        std::vector<SavedFile> files(onnxsurg_model_saved_file_count(get()));
        for (size_t i = 0; i < files.size(); i++) {
            const char *file = nullptr;
            files[i].used = read<bool>(onnxsurg_model_saved_file, i, &file);
            files[i].path = file;
        }
        return files;
    }

    /* The whole file, as a runtime's parser takes it. */
    std::string bytes(const onnxsurg_save_options *chosen = nullptr) const
    {
        return detail::bytes_of(onnxsurg_model_save_memory, get(), chosen);
    }

    int64_t opset(const char *opset_domain = "") const noexcept
    {
        return onnxsurg_model_opset(get(), opset_domain);
    }
    int64_t ir_version() const noexcept
    {
        return onnxsurg_model_ir_version(get());
    }
    void set_ir_version(int64_t number) const
    {
        require(onnxsurg_model_set_ir_version(get(), number));
    }
    std::string producer_name() const
    {
        return onnxsurg_model_producer_name(get());
    }
    std::string producer_version() const
    {
        return onnxsurg_model_producer_version(get());
    }
    void set_producer(const char *name, const char *release) const
    {
        require(onnxsurg_model_set_producer(get(), name, release));
    }
    std::string domain() const
    {
        return onnxsurg_model_domain(get());
    }
    void set_domain(const char *name) const
    {
        require(onnxsurg_model_set_domain(get(), name));
    }
    int64_t version() const noexcept
    {
        return onnxsurg_model_version(get());
    }
    void set_version(int64_t number) const
    {
        require(onnxsurg_model_set_version(get(), number));
    }

    Graph graph() const
    {
        return Graph(model_, onnxsurg_model_graph(get()));
    }
    Graph graph_of(const Node &member) const
    {
        return member.graph();
    }
    Node node(const std::string &name) const
    {
        return Node(model_, read<onnxsurg_node>(onnxsurg_model_find_node, name.c_str()));
    }
    Tensor tensor(const std::string &name) const
    {
        return Tensor(model_, read<onnxsurg_tensor>(onnxsurg_model_find_tensor, name.c_str()));
    }

    /* Those of every graph and function. */
    std::vector<Node> nodes() const
    {
        return Graph(model_, onnxsurg_graph{0}).nodes();
    }

    std::vector<Function> functions() const
    {
        std::vector<Function> all;
        for (size_t i = 0; i < onnxsurg_model_function_count(get()); i++) {
            all.emplace_back(model_, read<onnxsurg_graph>(onnxsurg_model_function, i));
        }
        return all;
    }

    Function add_function(const std::string &function_domain, const std::string &op,
                          const char *overload = nullptr) const
    {
        return Function(model_, read<onnxsurg_graph>(onnxsurg_function_new, function_domain.c_str(),
                                                     op.c_str(), overload));
    }

    /* Adds a copy of another model's function. */
    Function add_function(const Function &original) const
    {
        return Function(model_, read<onnxsurg_graph>(onnxsurg_function_copy,
                                                     original.pointer().get(), original.handle()));
    }

    template <class Element>
    Data make_data(onnxsurg_dtype dtype, const std::vector<int64_t> &dims,
                   const std::vector<Element> &elements) const
    {
        return detail::make_data(get(), dtype, dims, elements);
    }
    Type make_type(onnxsurg_dtype dtype, const Shape &shape, bool sparse = false) const
    {
        return detail::make_type(model_, dtype, shape, sparse);
    }

    void sort() const
    {
        require(onnxsurg_model_sort(get()));
    }
    size_t prune() const
    {
        return read<size_t>(onnxsurg_model_prune);
    }
    void validate() const
    {
        require(onnxsurg_model_validate(get()));
    }

    void set_input_shapes(const std::string &shapes) const
    {
        require(onnxsurg_model_set_input_shapes(get(), shapes.c_str()));
    }
    void resize_inputs(const std::string &shapes) const
    {
        require(onnxsurg_model_resize_inputs(get(), shapes.c_str()));
    }
    void set_dim(const std::string &name, int64_t size) const
    {
        require(onnxsurg_model_set_dim(get(), name.c_str(), size));
    }
    void mark_may_be_empty(const std::string &name) const
    {
        require(onnxsurg_model_mark_may_be_empty(get(), name.c_str()));
    }
    void assume(const onnxsurg_assumptions &granted) const
    {
        require(onnxsurg_model_set_assumptions(get(), &granted));
    }

    onnxsurg_assumptions assumptions() const
    {
        auto granted = options<onnxsurg_assumptions>();
        require(onnxsurg_model_assumptions(get(), &granted));
        return granted;
    }

    void set_progress(Progress progress) const
    {
        onnxsurg_progress_fn call = [](void *user, const char *stage, uint64_t done,
                                       uint64_t total) {
            return detail::guarded(
                false, [&] { return (*static_cast<Progress *>(user))(stage, done, total); });
        };
        onnxsurg_model_set_progress(get(), progress ? call : nullptr, keep(progress));
    }

    void register_shape_rule(const std::string &op_domain, const std::string &op,
                             ShapeRule rule) const
    {
        require(onnxsurg_model_register_shape_rule(get(), op_domain.c_str(), op.c_str(),
                                                   detail::call_shape_rule, keep(std::move(rule))));
    }

    void register_kernel(const std::string &op_domain, const std::string &op, Kernel kernel) const
    {
        require(onnxsurg_model_register_kernel(get(), op_domain.c_str(), op.c_str(),
                                               detail::call_kernel, keep(std::move(kernel))));
    }

    void register_evaluator(Kernel kernel) const
    {
        require(
            onnxsurg_model_register_evaluator(get(), detail::call_kernel, keep(std::move(kernel))));
    }

    Report check(const std::string &target, const onnxsurg_check_options *chosen = nullptr) const
    {
        return tool(onnxsurg_check, target.c_str(), chosen);
    }
    Report fix(const std::string &target, const onnxsurg_fix_options *chosen = nullptr) const
    {
        return tool(onnxsurg_fix, target.c_str(), chosen);
    }
    Report simplify(const onnxsurg_simplify_options *chosen = nullptr) const
    {
        return tool(onnxsurg_simplify, chosen);
    }
    Report fold(const onnxsurg_fold_options *chosen = nullptr) const
    {
        return tool(onnxsurg_fold, chosen);
    }
    Report infer(const onnxsurg_infer_options *chosen = nullptr) const
    {
        return tool(onnxsurg_infer, chosen);
    }
    Report convert_precision(onnxsurg_dtype dtype,
                             const onnxsurg_precision_options *chosen = nullptr) const
    {
        return tool(onnxsurg_convert_precision, dtype, chosen);
    }
    Report diagnose(onnxsurg_dtype dtype, const onnxsurg_precision_options *chosen = nullptr) const
    {
        return tool(onnxsurg_diagnose, dtype, chosen);
    }
    Report dynamic_batch(const onnxsurg_dynamic_batch_options *chosen = nullptr) const
    {
        return tool(onnxsurg_dynamic_batch, chosen);
    }
    Report add_preprocessing(const onnxsurg_preprocessing_options *chosen = nullptr) const
    {
        return tool(onnxsurg_add_preprocessing, chosen);
    }
    Report add_nms(const onnxsurg_nms_options *chosen = nullptr) const
    {
        return tool(onnxsurg_add_nms, chosen);
    }

    /* 0 keeps the opset, and picks the IR version. */
    Report convert(int64_t new_opset, int64_t new_ir_version = 0) const
    {
        auto chosen = options<onnxsurg_convert_options>();
        chosen.opset = new_opset;
        chosen.ir_version = new_ir_version;
        return tool(onnxsurg_convert, &chosen);
    }

  private:
    explicit Model(const detail::ModelPointer &model)
        : Annotated(model, onnxsurg_model_id(model.get()))
    {
    }

    /* The callbacks live as long as the C model does, which a Node may keep alive. */
    Model(onnxsurg_model *model, const std::shared_ptr<Callbacks> &callbacks)
        : Model(detail::ModelPointer(
              model, [callbacks](onnxsurg_model *dead) { onnxsurg_model_free(dead); }))
    {
        callbacks_ = callbacks;
    }

    template <class Callback> void *keep(Callback callback) const
    {
        if (!callbacks_) {
            throw std::logic_error("a lent model cannot keep a callback");
        }
        callbacks_->push_back(std::make_shared<Callback>(std::move(callback)));
        return callbacks_->back().get();
    }

    template <class Result, class Call, class... Arguments>
    Result read(Call call, Arguments... arguments) const
    {
        return detail::result_of<Result>(call, get(), arguments...);
    }

    template <class Call, class... Arguments> Report tool(Call call, Arguments... arguments) const
    {
        return Report(detail::owned(onnxsurg_report_free, call, get(), arguments...));
    }

    std::shared_ptr<Callbacks> callbacks_;
};

/* The everyday edits of edit.h, by name: `Editor(model).rename("x", "images").bypass("dropout")`.
 */
class Editor
{
    using Name = const std::string &;

  public:
    explicit Editor(Model model) : model_(std::move(model))
    {
    }

    const Editor &rename(Name from, Name to) const
    {
        return apply(onnxsurg_edit_rename, from.c_str(), to.c_str());
    }
    const Editor &rename_dim(Name from, Name to) const
    {
        return apply(onnxsurg_edit_rename_dim, from.c_str(), to.c_str());
    }
    const Editor &add_input(Name name) const
    {
        return apply(onnxsurg_edit_add_input, name.c_str());
    }
    const Editor &add_output(Name name) const
    {
        return apply(onnxsurg_edit_add_output, name.c_str());
    }
    const Editor &remove_input(Name name) const
    {
        return apply(onnxsurg_edit_remove_input, name.c_str());
    }
    const Editor &remove_output(Name name) const
    {
        return apply(onnxsurg_edit_remove_output, name.c_str());
    }
    const Editor &freeze_input(Name name, const Data &values) const
    {
        return apply(onnxsurg_edit_freeze_input, name.c_str(), values.get());
    }
    const Editor &freeze_input(Name name, Name values) const
    {
        return apply(onnxsurg_edit_freeze_input_text, name.c_str(), values.c_str());
    }
    const Editor &cast_input(Name name, onnxsurg_dtype dtype) const
    {
        return apply(onnxsurg_edit_cast_input, name.c_str(), dtype);
    }
    const Editor &cast_output(Name name, onnxsurg_dtype dtype) const
    {
        return apply(onnxsurg_edit_cast_output, name.c_str(), dtype);
    }
    const Editor &set_attribute(Name node, Name name, Name value) const
    {
        return apply(onnxsurg_edit_set_attribute, node.c_str(), name.c_str(), value.c_str());
    }
    const Editor &bypass(Name node) const
    {
        return apply(onnxsurg_edit_bypass, node.c_str());
    }
    const Editor &strip_docs() const
    {
        return apply(onnxsurg_edit_strip_docs);
    }
    const Editor &strip_metadata() const
    {
        return apply(onnxsurg_edit_strip_metadata);
    }
    const Editor &inline_functions() const
    {
        return apply(onnxsurg_edit_inline_functions);
    }

  private:
    template <class Call, class... Arguments>
    const Editor &apply(Call call, Arguments... arguments) const
    {
        require(call(model_.get(), arguments...));
        return *this;
    }

    Model model_;
};

} // namespace onnxsurg

#endif
